"""Collect the opinions of each actor and director in a movie, for that person's page."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from sitegen.model import Polarity, polarity_of
from sitegen.profiles.profile import Voice, combine, confidence_of, person_voices
from sitegen.profiles.stance import Standing, standings
from sitegen.render import urls
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.render.movie.passages import quotes_by_side


class CountedReview(Struct, frozen=True):
    """A review that praises or faults an actor or director, with a sentence from it."""

    polarity: Polarity
    number: int
    path: str
    author: str | None
    outlet: str | None
    language: str | None
    text: str | None  # its surest sentence on that side, if it is quoted


class Work(Struct, frozen=True):
    """The reviews for and against one person's acting or direction in one movie."""

    aspect: str
    standing: Standing
    quotes: list[CountedReview]
    others: list[CountedReview]  # the reviews that are linked to, but not quoted


def work_by_person(reviews: Sequence[PublishedReview], profiler: str) -> dict[str, list[Work]]:
    """Count and quote what a movie's reviews say of each actor and director.

    The keys are the paths of those people's pages.
    """
    about: dict[tuple[str, str], dict[PublishedReview, Voice]] = defaultdict(dict)
    for one in reviews:
        for subject, voice in person_voices(one.review, one.analysis.mentions, profiler).items():
            about[subject][one] = voice

    by_path = defaultdict(list)
    for (name, aspect), voices in about.items():
        if not (standing := standings({aspect: combine([*voices.values()])}).get(aspect)):
            continue
        work = Work(aspect, standing, quotes=[], others=[])
        surest_first = sorted(voices, key=lambda one: -voices[one].confidence)
        for side, room in quotes_by_side(standing.praised, standing.faulted).items():
            for one in (one for one in surest_first if polarity_of(voices[one].score) == side):
                text = _sentence(one, name, aspect, side, profiler) if room else None
                byline = one.review.author, one.review.outlet, one.analysis.language
                counted = CountedReview(side, one.number, one.path, *byline, text)
                if text:
                    work.quotes.append(counted)
                    room -= 1
                else:
                    work.others.append(counted)
        by_path[urls.person_path(name)].append(work)
    return dict(by_path)


def _sentence(
    review: PublishedReview, name: str, aspect: str, side: Polarity, profiler: str
) -> str | None:
    """Return a review's sentence that most surely praises (or faults) a person, if it is public."""
    found = [
        (confidence_of(verdict), text)
        for mention in review.analysis.mentions
        if name in mention.people
        and mention.aspect == aspect
        and (verdict := mention.verdicts.get(profiler))
        and verdict.polarity == side
        and (text := review.quote(mention))
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None

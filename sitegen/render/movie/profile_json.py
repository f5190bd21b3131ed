"""Write a movie's figures as profile.json. docs/data.md describes the keys."""

from collections.abc import Sequence

import msgspec

from sitegen.model import AspectScore, Card, Profile
from sitegen.profiles.groups import by_group
from sitegen.profiles.profile import profile_of_part
from sitegen.render.movie.excerpts import PublishedReview
from sitegen.site.settings import Config

FORMAT = 1


def profile_json(
    profile: Profile, reviews: Sequence[PublishedReview], consensus: str, config: Config
) -> bytes:
    card = profile.card
    groups = {
        name: _group(profile_of_part(profile, members, config.profiler).card)
        for name, members in by_group(profile.reviews).items()
    }
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "title": card.movie.title,
            "year": card.movie.year,
            "consensus": consensus,
            "lead": config.lead,
            "profiler": config.profiler,
            "unread": card.unread,
            "aspects": _aspects(card.aspects),
            "profilers": {id: _aspects(scores) for id, scores in profile.aspects.items()},
            "groups": groups,
            "reviews": [_review(review, config.profiler) for review in reviews],
        }
    )


def _group(card: Card) -> dict[str, object]:
    return {"reviews": card.reviews, "unread": card.unread, "aspects": _aspects(card.aspects)}


def _aspects(scores: dict[str, AspectScore]) -> dict[str, object]:
    return {id: msgspec.structs.asdict(score) for id, score in scores.items()}


def _review(source: PublishedReview, profiler: str) -> dict[str, object]:
    record: dict[str, object] = {
        "id": source.id,
        "actual": source.review.actual,
        "rating": source.review.rating,
        "language": source.analysis.language,
        "group": source.review.group,
        "outlet": source.review.outlet,
        "polarity": source.analysis.polarity,
        "methods": source.analysis.methods,
        "aspects": dict(sorted(source.voices[profiler].items())),
    }
    if source.review.spoiler:
        record["spoiler"] = True
    if (text := source.whole()) is not None:
        record["text"] = text
    return record

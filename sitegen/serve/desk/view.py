"""Describe a movie as JSON, for the page where its opinions are checked.

Positions in a text count code points, as Python does, and not JavaScript's UTF-16 units.
"""

from collections.abc import Iterator

from sitegen.model import AspectScore, JudgedReview, Mention, Verdict, polarity_of
from sitegen.profiles.consensus import named_aspects, opinions_behind
from sitegen.profiles.stance import standings
from sitegen.render import urls
from sitegen.render.wording import consensus
from sitegen.serve.desk import doubts
from sitegen.serve.desk.movie import OpenMovie
from sitegen.serve.desk.repairs import Json, review_repairs


def movie_view(movie: OpenMovie, shown: OpenMovie | None = None) -> Json:
    """Describe a movie's reviews, opinions and scores as JSON.

    `shown` is the version that the browser already has. The reviews that have not changed since are
    left out.
    """
    shown = shown if shown and shown.key == movie.key else None
    scores = movie.profile.aspects[movie.lead]
    named = named_aspects(standings(scores))
    changed = [
        judged
        for judged in movie.profile.reviews
        if not shown or shown.corrected.get(judged.review.id) is not judged.analysis
    ]
    return {
        "movie": _summary(movie, scores),
        "reviews": None if shown else _reviews(movie),
        "sentences": {judged.review.id: judged.analysis.sentences for judged in changed},
        "opinions": {j.review.id: list(_opinions(j, movie, scores, named)) for j in changed},
    }


def _summary(movie: OpenMovie, scores: dict[str, AspectScore]) -> Json:
    config, aspects, curated = movie.site.config, movie.site.matrix.aspects, movie.curated
    facts, behind = curated.movie, opinions_behind(movie.profile, movie.lead)
    return {
        "key": movie.key,
        "version": movie.version,
        "slug": facts.slug,
        "title": facts.title,
        "year": facts.year,
        "people": curated.people,
        "page": config.base_path + (urls.movie_path(facts.slug) if curated.reviews else ""),
        "headline": consensus(movie.profile.card, config.lead, aspects),
        "consensus": list({mention.aspect: None for _, mention in behind}),
        "aspects": [{"id": a.id, "label": a.label} | _bar(a.id, scores.get(a.id)) for a in aspects],
        "spoilers": [review.id for review in movie.reviews if review.spoiler],
        "drafts": [review.id for review in curated.drafts],
        "repairs": list(review_repairs(facts.folder, curated.unmatched, movie.reviews)),
    }


def _bar(aspect: str, score: AspectScore | None) -> Json:
    if not score:
        return {"praised": 0, "faulted": 0, "stakes": {}}
    sides = {"positive": True, "negative": False}
    stakes = {side: doubts.stake_of(aspect, score, is_praise) for side, is_praise in sides.items()}
    return {"praised": score.praised, "faulted": score.faulted, "stakes": stakes}


def _reviews(movie: OpenMovie) -> list[Json]:
    return [
        {
            "id": r.id,
            "author": r.author,
            "rating": r.rating_text,
            "actual": r.actual,
            "text": r.text,
        }
        for r in movie.reviews
    ]


def _opinions(
    judged: JudgedReview, movie: OpenMovie, scores: dict[str, AspectScore], named: list[str]
) -> Iterator[Json]:
    review, lead = judged.review, movie.lead
    added = {entry.identity for entry in movie.curated.corrections(review) if entry.add}

    def describe(mention: Mention, is_dropped: bool) -> Json:
        aspect, verdict = mention.aspect, mention.verdicts[lead]
        error, effect = doubts.chance_of_error(review, verdict, lead), 0.0
        if makes_voice := not verdict.correction and doubts.makes_voice(judged, mention, lead):
            effect = doubts.effect_on_page(
                aspect, scores[aspect], verdict.score > 0, aspect in named
            )
        return {
            "review": review.id,
            "clause": mention.clause,
            "sentence": mention.sentence,
            "aspect": aspect,
            "polarity": verdict.polarity,
            "people": mention.people,
            "state": "dropped" if is_dropped else _state(verdict, added),
            "voice": polarity_of(judged.voices[lead].get(aspect, 0)),
            "makesVoice": makes_voice,
            "againstRating": doubts.is_against_rating(review, verdict),
            "error": round(error, 2),
            "doubtful": error >= doubts.DOUBTFUL,
            # Of two equally doubtful opinions, the one that matters more is checked first.
            "priority": round(error * (1 + effect), 3),
        }

    yield from (describe(m, False) for m in judged.analysis.mentions if lead in m.verdicts)
    yield from (describe(m, True) for m in judged.analysis.dropped if lead in m.verdicts)


def _state(verdict: Verdict, added: set[str]) -> str:
    if not verdict.correction:
        return "open"
    if not verdict.corrected:
        return "confirmed"
    return "added" if verdict.correction in added else "corrected"

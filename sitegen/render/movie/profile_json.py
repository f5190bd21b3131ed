"""A movie's figures as JSON. docs/data.md describes the keys."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from sitegen.model import PROFILERS, Profile
from sitegen.render.movie.quoting import PublishedReview
from sitegen.site.settings import Config

FORMAT = 1


def profile_json(profile: Profile, reviews: Sequence[PublishedReview], config: Config) -> bytes:
    scores = {
        profiler: {id: asdict(score) for id, score in profile.aspects[profiler].items()}
        for profiler in PROFILERS
    }
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "title": profile.card.movie.title,
            "year": profile.card.movie.year,
            "lead": config.lead,
            "profiler": config.profiler,
            "unread": profile.card.unread,
            "aspects": scores[config.profiler],
            "profilers": scores,
            "reviews": [_review(review, config.profiler) for review in reviews],
        }
    )


def _review(source: PublishedReview, profiler: str) -> dict[str, object]:
    record: dict[str, object] = {
        "id": source.id,
        "actual": source.review.actual,
        "rating": source.review.rating,
        "polarity": source.analysis.polarity,
        "methods": source.analysis.methods,
        "aspects": dict(sorted(source.voices[profiler].items())),
    }
    if source.review.spoiler:
        record["spoiler"] = True
    if (text := source.whole()) is not None:
        record["text"] = text
    return record

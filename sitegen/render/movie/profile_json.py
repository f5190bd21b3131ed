"""A movie's figures as JSON. docs/theming.md describes the keys."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from sitegen.model import PROFILERS, Profile
from sitegen.render.movie.entries import ShownReview
from sitegen.site.settings import Config

FORMAT = 1


def profile_json(profile: Profile, entries: Sequence[ShownReview], config: Config) -> bytes:
    scores = {
        profiler: {id: asdict(score) for id, score in profile.aspects[profiler].items()}
        for profiler in PROFILERS
    }
    reviews = [
        {
            "id": published_id(entry, config),
            "actual": entry.review.actual,
            "rating": entry.review.rating,
            "polarity": entry.polarity,
            "methods": entry.methods,
            "aspects": {id: v.score for id, v in sorted(entry.voices[config.profiler].items())},
        }
        | ({"spoiler": True} if entry.review.spoiler else {})
        | (
            {"text": entry.review.text}
            if config.quotes == "full" and not entry.review.spoiler
            else {}
        )
        for entry in entries
    ]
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
            "reviews": reviews,
        }
    )


def published_id(entry: ShownReview, config: Config) -> str:
    """Hide an id where the words are hidden: it may come from the review's headline."""
    if config.quotes == "none":
        return str(entry.number)
    return f"spoiler-{entry.number}" if entry.review.spoiler else entry.review.id

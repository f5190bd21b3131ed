"""A movie as the desk's page gets it. Spans count code points, as Python does."""

from collections.abc import Iterator
from typing import Any

from sitegen.model import JudgedReview, Mention, Review, polarity_of
from sitegen.render import urls
from sitegen.render.listings import listing
from sitegen.serve.desk.doubts import doubts
from sitegen.serve.desk.movie import OpenMovie
from sitegen.site.corrections.entries import MentionCorrection
from sitegen.site.corrections.quotes import sentences_of

Json = dict[str, Any]


def reviews_view(movie: OpenMovie) -> list[Json]:
    """Describe what no action changes."""
    return [_review(review) for review in movie.source.reviews]


def movie_view(movie: OpenMovie) -> Json:
    config, aspects, profile = movie.site.config, movie.site.matrix.aspects, movie.profile
    facts, scores = movie.source.movie, profile.aspects[movie.lead]
    opinions = [opinion for scored in profile.reviews for opinion in _opinions(scored, movie)]
    return {
        "key": movie.source.key,
        "slug": facts.slug,
        "title": facts.title,
        "year": facts.year,
        "page": config.base_path + urls.movie_path(facts.slug),
        "headline": listing(profile.card, config.lead, aspects).summary,
        "aspects": [
            {
                "id": aspect.id,
                "label": aspect.label,
                "praised": scores[aspect.id].praised if aspect.id in scores else 0,
                "faulted": scores[aspect.id].faulted if aspect.id in scores else 0,
            }
            for aspect in aspects
        ],
        "spoilers": [review.id for review in movie.corrected.reviews if review.spoiler],
        "drafts": sorted(movie.corrected.drafts),
        "opinions": sorted(opinions, key=_urgency),
    }


def _urgency(opinion: Json) -> tuple[int, float]:
    """Put the most doubtful first. The others stay in the order in which they are read."""
    return -len(opinion["doubts"]), opinion["confidence"] if opinion["doubts"] else 0


def _review(review: Review) -> Json:
    return {
        "id": review.id,
        "author": review.author,
        "rating": review.rating_text,
        "actual": review.actual,
        "text": review.text,
        "sentences": sentences_of(review.text),
    }


def _opinions(scored: JudgedReview, movie: OpenMovie) -> Iterator[Json]:
    for mention in (*scored.analysis.mentions, *scored.analysis.dropped):
        if verdict := mention.verdicts.get(movie.lead):
            state = "dropped" if mention in scored.analysis.dropped else _state(mention, movie)
            found = doubts(scored, mention, movie.profile, movie.lead) if state == "open" else []
            yield {
                "review": scored.review.id,
                "clause": mention.clause,
                "sentence": mention.sentence,
                "aspect": mention.aspect,
                "polarity": verdict.polarity,
                "confidence": verdict.confidence,
                "people": mention.people,
                "state": state,
                "doubts": found,
                "voice": polarity_of(scored.voices[movie.lead].get(mention.aspect, 0)),
            }


def _state(mention: Mention, movie: OpenMovie) -> str:
    verdict = mention.verdicts[movie.lead]
    if not verdict.correction or not verdict.corrected:
        return "confirmed" if verdict.correction else "open"
    entry = next(entry for entry in movie.entries if entry.identity == verdict.correction)
    return "added" if isinstance(entry, MentionCorrection) and entry.add else "corrected"

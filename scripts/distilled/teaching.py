"""Have the teacher label reviews that have no labels, in shards that outlast an interruption."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from distilled import teacher

from sitegen.datasets.opinions import LabelledReview, SentenceLabels
from sitegen.support.arrays import load_arrays, save_arrays
from sitegen.support.atomic import replacing
from sitegen.text import annotate
from sitegen.text.language import is_english

SHARDS = 80
LONGEST_TAUGHT = 2500  # characters; a longer review is mostly plot, and teaches less for its cost


class Taught(NamedTuple):
    review: LabelledReview
    opinions: np.ndarray  # logits by sentence and aspect
    log_odds: float


def shards(reviews: list[LabelledReview]) -> list[list[LabelledReview]]:
    chosen = [review for review in reviews if len(review.text) <= LONGEST_TAUGHT]
    random.Random(0).shuffle(chosen)
    return [chosen[number::SHARDS] for number in range(SHARDS)]


def teach(model: teacher.Teacher, shard: list[LabelledReview], file: Path) -> Iterator[Taught]:
    reviews = _with_sentences(shard)
    if not file.exists():
        opinions, log_odds = teacher.label(model, reviews)
        with replacing(file) as partial:
            save_arrays(partial, {"opinions": opinions, "log_odds": log_odds})
    stored = load_arrays(file)
    ends = np.cumsum([len(review.sentences) for review in reviews])
    return map(Taught, reviews, np.split(stored["opinions"], ends[:-1]), stored["log_odds"])


def _with_sentences(reviews: list[LabelledReview]) -> list[LabelledReview]:
    return [
        review._replace(sentences=tuple(SentenceLabels(*d.span(*s), ()) for s in d.sentences))
        for review, d in zip(reviews, annotate([r.text for r in reviews]), strict=True)
        if is_english(d.words)
    ]

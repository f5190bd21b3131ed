"""Measure how well the profilers find the opinions that a language model labelled in reviews.

The reviews are analysed by the same code as in `sitegen build`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from sitegen.analysis import Analyser
from sitegen.datasets.imdb import read_imdb
from sitegen.datasets.labelled import language_tests
from sitegen.datasets.modern import read_modern
from sitegen.datasets.opinions import (
    TEST_IMDB,
    TEST_MODERN,
    TEST_PEOPLE,
    LabelledReview,
    label_imdb,
    label_modern,
)
from sitegen.methods.distilled import shipped_model
from sitegen.model import DISTILLED, PROFILERS, Analysis, Mention, Movie, Review
from sitegen.profiles.profile import make_profile, person_voices
from sitegen.site.matrix import parse_matrix
from sitegen.site.results import OpinionFigures
from sitegen.site.settings import Config
from sitegen.support.metrics import precision_recall_f1

Level = Literal["voice", "sentence"]
NAMED = "sentences that name a person"


class Item(NamedTuple):
    """A labelled or found opinion: a review or sentence praises, or criticises, one aspect."""

    review: int
    sentence: int | None
    aspect: str  # or a person's name
    positive: bool


def score_opinions(folder: Path) -> list[OpinionFigures]:
    imdb = read_imdb(folder)
    by_language = [review._replace(kind=review.language) for review in language_tests(folder)]
    return [
        *score_reviews("test-imdb", label_imdb(TEST_IMDB, imdb)),
        *score_reviews("test-modern", label_modern(TEST_MODERN, read_modern(folder))),
        *score_reviews("test-languages", by_language, [DISTILLED]),
        *score_people("test-people", label_imdb(TEST_PEOPLE, imdb)),
    ]


def score_reviews(
    dataset: str, reviews: Sequence[LabelledReview], profilers: Sequence[str] = PROFILERS
) -> Iterator[OpinionFigures]:
    """Yield each profiler's precision, recall and F1: over all, by aspect and by kind of text."""
    matrix = parse_matrix()
    analyses = _analysed(reviews)
    records = [Review(str(number), review.text) for number, review in enumerate(reviews)]
    profile = make_profile(Movie("", "", ""), records, analyses, matrix.aspects, DISTILLED)
    labelled = _labelled_sentences(reviews)
    kinds = sorted({review.kind for review in reviews})

    def row(
        profiler: str, level: Level, right: set[Item], found: set[Item], aspect: str, kind: str
    ) -> OpinionFigures:
        right, found = (
            {i for i in items if aspect in ("", i.aspect) and kind in ("", reviews[i.review].kind)}
            for items in (right, found)
        )
        return OpinionFigures(
            dataset, profiler, level, aspect, kind, len(right), *precision_recall_f1(right, found)
        )

    parts = [("", ""), *((aspect.id, "") for aspect in matrix.aspects)]
    parts += [("", kind) for kind in kinds if len(kinds) > 1]
    for profiler in profilers:
        voices = {
            Item(number, None, aspect, score > 0)
            for number, review in enumerate(profile.reviews)
            for aspect, score in review.voices[profiler].items()
            if score
        }
        yield from (row(profiler, "voice", _voices(labelled), voices, *part) for part in parts)
        found = _found_sentences(reviews, analyses, profiler)
        yield row(profiler, "sentence", labelled, found, "", "")


def score_people(dataset: str, reviews: Sequence[LabelledReview]) -> Iterator[OpinionFigures]:
    """Yield each profiler's precision, recall and F1 for opinions on actors and directors.

    Each is measured twice: on all opinions found, and on those in labelled sentences only. Only
    sentences that name a person were labelled. So the first measurement counts it as an error when
    a profiler assigns "the direction is superb" to the director.
    """
    right, analyses = _voices(_labelled_sentences(reviews)), _analysed(reviews)
    for profiler, kind in product(PROFILERS, ("", NAMED)):
        found = set()
        for number, (review, analysis) in enumerate(zip(reviews, analyses, strict=True)):
            mentions = [m for m in analysis.mentions if not kind or _is_labelled(m, review)]
            voices = person_voices(Review("", review.text), mentions, profiler)
            balances: Counter[str] = Counter()
            for (person, _), voice in voices.items():
                balances[person] += (voice.score > 0) - (voice.score < 0)
            found |= {Item(number, None, name, n > 0) for name, n in balances.items() if n}
        figures = precision_recall_f1(right, found)
        yield OpinionFigures(dataset, profiler, "voice", "", kind, len(right), *figures)


def _is_labelled(mention: Mention, review: LabelledReview) -> bool:
    return any(one.start <= sum(mention.clause) / 2 < one.end for one in review.sentences)


def _analysed(reviews: Sequence[LabelledReview]) -> list[Analysis]:
    """Analyse the reviews as `sitegen build` does, detecting the language of each review."""
    analyser = Analyser(Config(), parse_matrix(), {DISTILLED: shipped_model()}, {})
    return analyser.analyse([r.text for r in reviews], [r.credits for r in reviews])


def _labelled_sentences(reviews: Sequence[LabelledReview]) -> set[Item]:
    return {
        Item(number, sentence.start, label[:-1], label[-1] == "+")
        for number, review in enumerate(reviews)
        for sentence in review.sentences
        for label in sentence.labels
    }


def _found_sentences(
    reviews: Sequence[LabelledReview], analyses: Sequence[Analysis], profiler: str
) -> set[Item]:
    """Return the opinions that a profiler found, each assigned to one labelled sentence.

    That sentence is the last one that starts at or before the middle of the opinion's clause.
    """
    found = set()
    for number, (review, analysis) in enumerate(zip(reviews, analyses, strict=True)):
        for mention in analysis.mentions:
            if (verdict := mention.verdicts.get(profiler)) and verdict.score:
                starts = (s.start for s in review.sentences if s.start <= sum(mention.clause) / 2)
                found.add(Item(number, max(starts, default=0), mention.aspect, verdict.score > 0))
    return found


def _voices(sentences: set[Item]) -> set[Item]:
    """Combine the labels of sentences into one polarity for each review and aspect, by majority.

    If there is a tie, that review and aspect are left out.
    """
    balances: Counter[tuple[int, str]] = Counter()
    for item in sentences:
        balances[item.review, item.aspect] += 1 if item.positive else -1
    return {Item(review, None, aspect, n > 0) for (review, aspect), n in balances.items() if n}

"""The reviews that teacher and student learn from, with every test text left out."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from distilled.overlap import REVIEW_WIDTH, SENTENCE_WIDTH, HeldOut, letters

from sitegen.datasets.imdb import read_imdb, training_half
from sitegen.datasets.languages import read_languages
from sitegen.datasets.modern import ModernReview, read_modern
from sitegen.datasets.opinions import (
    TEST_LANGUAGES,
    TEST_MODERN,
    LabelledReview,
    SentenceLabels,
    label_imdb,
    label_modern,
    read_records,
    sentences_of,
)
from sitegen.datasets.sentences import read_trees
from sitegen.model import Credits
from sitegen.support.languages import ENGLISH
from sitegen.text import Document, annotate

LABELS = Path(__file__).with_name("labels")
# One review in so many is kept for development. Notes in the other languages are few, and their
# thresholds need more than a fourteenth of them.
DEVELOPMENT_SHARE, FOREIGN_NOTES_SHARE = 14, 5
NOTES = ("letterboxd", "metacritic")
ESSAYS = ("muchocine", "caloni")
Tree = list[tuple[str, int]]
PeopleLabels = Mapping[str, Sequence[SentenceLabels]]  # by the text of the review


class Corpus(NamedTuple):
    labelled: list[LabelledReview]
    more_labelled: list[LabelledReview]  # The teachers have no time for these. The student has.
    unlabelled: list[LabelledReview]  # These have no sentences, and may have no language yet.
    development: list[LabelledReview]
    development_unlabelled: list[LabelledReview]
    people: list[LabelledReview]  # labelled for people, and only in the sentences that name one
    development_people: list[LabelledReview]
    more_people: list[LabelledReview]
    treebank: list[Tree]


def read_corpus(folder: Path) -> Corpus:
    imdb = training_half(read_imdb(folder))
    modern = read_modern(folder) + read_languages(folder)
    tests = label_modern(TEST_MODERN, modern) + label_modern(TEST_LANGUAGES, modern)
    test_sentences = [
        tree[-1][0] for split in ("dev", "test") for tree in read_trees(folder, split)
    ]
    modern = without_tests(modern, tests, test_sentences)

    labelled = label_imdb(LABELS / "train-imdb.jsonl.gz", imdb)
    for name in ("modern", "languages"):
        labelled += label_modern(LABELS / f"train-{name}.jsonl.gz", modern)
    people = label_imdb(LABELS / "train-people.jsonl.gz", imdb)
    training, development = _split(labelled)
    # These two are no fair sample of reviews, so nothing is measured on them.
    unsure = label_modern(LABELS / "train-unsure.jsonl.gz", modern)
    unfair = [review._replace(kind="unsure") for review in unsure] + _written("written-notes")
    developed = {letters(review.text) for review in development}
    training += [review for review in unfair if letters(review.text) not in developed]
    more, more_development = _split(
        label_imdb(LABELS / "more-imdb.jsonl.gz", imdb)
        + label_modern(LABELS / "more-modern.jsonl.gz", modern)
    )
    more += _written("more-written-notes")
    development += more_development

    every = [
        LabelledReview(
            r.raw.replace("<br />", "     \n"), "imdb", r.credits, r.positive, (), r.film
        )
        for r in imdb
    ]
    every += [
        LabelledReview(r.text, r.kind, r.credits, r.positive, (), language=r.language or "")
        for r in modern
    ]
    distinct = {letters(review.text): review for review in reversed(every)}
    seen = {letters(review.text) for review in training + more + development}
    unlabelled, development_unlabelled = _split(r for t, r in distinct.items() if t not in seen)
    return Corpus(
        training,
        more,
        unlabelled,
        development,
        development_unlabelled,
        *_split(people),
        label_imdb(LABELS / "more-people.jsonl.gz", imdb),
        trees_without_tests(read_trees(folder, "train"), tests, test_sentences),
    )


def by_text(reviews: Iterable[LabelledReview]) -> PeopleLabels:
    return {review.text: review.sentences for review in reviews}


def without_tests(
    reviews: list[ModernReview], tests: list[LabelledReview], test_sentences: list[str]
) -> list[ModernReview]:
    """Leave out copies of test reviews, and critics' quotes that the treebank tests on.

    The long Spanish and Portuguese test reviews are of films that training must not know.
    """
    tested = HeldOut((review.text for review in tests), REVIEW_WIDTH)
    in_treebank = HeldOut(test_sentences, SENTENCE_WIDTH)
    films = {(review.language, review.credits) for review in tests if review.kind in ESSAYS}
    return [
        review
        for review in reviews
        if (review.language, review.credits) not in films
        and review.text not in tested
        and review.text not in in_treebank
    ]


def trees_without_tests(
    trees: list[Tree], tests: list[LabelledReview], test_sentences: list[str]
) -> list[Tree]:
    """Leave out the treebank's sentences that are in a tested quote, or are a whole test text."""
    quotes = HeldOut((review.text for review in tests if review.kind == "critics"), SENTENCE_WIDTH)
    whole = {letters(text) for text in [*test_sentences, *(review.text for review in tests)]}
    return [t for t in trees if t[-1][0] not in quotes and letters(t[-1][0]) not in whole]


def sample(reviews: Iterable[LabelledReview], quotas: Mapping[str, int]) -> list[LabelledReview]:
    """Take reviews in their order until each quota of characters is full, and shuffle them.

    A quota is named by language and kind, as in "en imdb". Without one, all reviews are taken.
    """
    left, chosen = dict(quotas), []
    for review in reviews:
        name = f"{review.language} {review.kind}"
        if left.get(name, 1) > 0:
            chosen.append(review)
        if name in left:
            left[name] -= len(review.text)
    return shuffled(chosen)


def shuffled(reviews: list[LabelledReview]) -> list[LabelledReview]:
    return random.Random(0).sample(reviews, len(reviews))


def annotated(reviews: Sequence[LabelledReview]) -> list[Document]:
    texts, credits = [r.text for r in reviews], [r.credits for r in reviews]
    return annotate(texts, credits, [r.language for r in reviews])


def _written(name: str) -> list[LabelledReview]:
    return [
        LabelledReview(r["text"], "written", Credits(), None, sentences_of(r), "", r["language"])
        for r in read_records(LABELS / f"{name}.jsonl.gz")
    ]


def _split(reviews: Iterable[LabelledReview]) -> tuple[list[LabelledReview], list[LabelledReview]]:
    """Part training from development. IMDb is parted by film, or a model could score by names."""
    training: list[LabelledReview] = []
    development: list[LabelledReview] = []
    for review in reviews:
        is_foreign_note = review.kind in NOTES and review.language not in (ENGLISH, "")
        share = FOREIGN_NOTES_SHARE if is_foreign_note else DEVELOPMENT_SHARE
        is_kept_back = crc32((review.film or letters(review.text)).encode()) % share == 0
        (development if is_kept_back else training).append(review)
    return training, development

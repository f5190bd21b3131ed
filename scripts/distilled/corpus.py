"""The reviews that teacher and student learn from, with every test text left out."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sitegen.datasets.imdb import read_imdb, training_half
from sitegen.datasets.modern import read_modern
from sitegen.datasets.opinions import TEST_MODERN, LabelledReview, label_imdb, label_modern
from sitegen.datasets.sentences import read_trees

LABELS = Path(__file__).with_name("labels")
DEVELOPMENT_SHARE = 14  # one in so many


class Corpus(NamedTuple):
    labelled: list[LabelledReview]
    unlabelled: list[LabelledReview]  # these have no sentences yet
    development: list[LabelledReview]
    development_unlabelled: list[LabelledReview]


def read_corpus(folder: Path) -> Corpus:
    imdb, modern = training_half(read_imdb(folder)), read_modern(folder)
    # A test text may stand in other rows too, and a critic's quote may hold a treebank sentence.
    tested = {_letters(review.text) for review in label_modern(TEST_MODERN, modern)}
    treebank = [tree[-1][0] for split in ("dev", "test") for tree in read_trees(folder, split)]
    ends = {end for text in map(_letters, treebank) for end in (text[:30], text[-30:])}
    modern = [r for r in modern if _letters(r.text) not in tested and not _quotes(r.text, ends)]

    labelled = label_imdb(LABELS / "train-imdb.jsonl.gz", imdb)
    labelled += label_modern(LABELS / "train-modern.jsonl.gz", modern)
    every = [LabelledReview(r.text, "imdb", r.credits, r.positive, (), r.film) for r in imdb]
    every += [LabelledReview(r.text, r.kind, r.credits, r.positive, ()) for r in modern]
    seen = {_letters(review.text) for review in labelled}
    unlabelled = [r for text, r in _distinct(every).items() if text not in seen]
    return Corpus(
        [review for review in labelled if not _is_development(review)],
        [review for review in unlabelled if not _is_development(review)],
        list(filter(_is_development, labelled)),
        list(filter(_is_development, unlabelled)),
    )


def _is_development(review: LabelledReview) -> bool:
    """IMDb is split by film, or a model would score by knowing the names."""
    return crc32((review.film or _letters(review.text)).encode()) % DEVELOPMENT_SHARE == 0


def _distinct(reviews: Iterable[LabelledReview]) -> dict[str, LabelledReview]:
    return {_letters(review.text): review for review in reviews}


def _quotes(text: str, ends: set[str]) -> bool:
    letters = _letters(text)
    return letters in ends or any(letters[at : at + 30] in ends for at in range(len(letters) - 29))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower())) or text

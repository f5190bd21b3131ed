"""Reviews that a language model labelled sentence by sentence, for aspect and side.

The label files hold offsets into the public datasets, and none of their text.
"""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from sitegen.datasets.imdb import ImdbReview
from sitegen.datasets.modern import ModernReview
from sitegen.model import Credits
from sitegen.support.resources import DATA

TEST_IMDB = DATA / "labels" / "test-imdb.jsonl.gz"
TEST_MODERN = DATA / "labels" / "test-modern.jsonl.gz"


class SentenceLabels(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]  # as in "acting+"


class LabelledReview(NamedTuple):
    text: str
    kind: str  # imdb, critics, letterboxd or metacritic
    credits: Credits
    positive: bool | None  # by the reviewer's own rating
    sentences: tuple[SentenceLabels, ...]
    film: str = ""


def label_imdb(labels: Path, reviews: Iterable[ImdbReview]) -> list[LabelledReview]:
    """Those of the reviews that the file labels. A line break keeps its width, as offsets need."""
    records = {record["file"]: record for record in _records(labels)}
    return [
        LabelledReview(
            review.raw.replace("<br />", "     \n"),
            "imdb",
            review.credits,
            review.positive,
            _sentences(records[review.file], review.raw),
            review.film,
        )
        for review in reviews
        if review.file in records
    ]


def label_modern(labels: Path, reviews: Iterable[ModernReview]) -> list[LabelledReview]:
    """Those of the reviews that the file labels."""
    records = {(record["file"], record["row"]): record for record in _records(labels)}
    return [
        LabelledReview(r.text, r.kind, r.credits, r.positive, _sentences(record, r.text))
        for r in reviews
        if (record := records.get((r.file, r.row)))
    ]


def _records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def _sentences(record: dict[str, Any], text: str) -> tuple[SentenceLabels, ...]:
    if crc32(text.encode()) != record["crc32"]:
        raise ValueError(f"{record['file']} is not the text that was labelled")
    return tuple(
        SentenceLabels(start, end, tuple(rest)) for start, end, *rest in record["sentences"]
    )

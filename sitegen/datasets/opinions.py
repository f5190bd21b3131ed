"""Reviews in which a language model marked what each sentence praises or faults.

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
from sitegen.support.languages import ENGLISH
from sitegen.support.resources import DATA

TEST_IMDB = DATA / "labels" / "test-imdb.jsonl.gz"
TEST_MODERN = DATA / "labels" / "test-modern.jsonl.gz"
TEST_LANGUAGES = DATA / "labels" / "test-languages.jsonl.gz"
TEST_PEOPLE = DATA / "labels" / "test-people.jsonl.gz"


class SentenceLabels(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]  # as in "acting+", or "Ana Brandt-" in the files on people


class LabelledReview(NamedTuple):
    text: str
    kind: str  # where it was published, as in "imdb" or "letterboxd"
    credits: Credits
    positive: bool | None  # by the reviewer's own rating
    sentences: tuple[SentenceLabels, ...]
    film: str = ""  # IMDb's id
    language: str = ENGLISH


def label_imdb(labels: Path, reviews: Iterable[ImdbReview]) -> list[LabelledReview]:
    """Return the IMDb reviews that the file `labels` covers, each with its labelled sentences."""
    records = {record["file"]: record for record in read_records(labels)}
    return [
        LabelledReview(
            review.raw.replace("<br />", "     \n"),  # The same width, so that the offsets hold.
            "imdb",
            review.credits,
            review.positive,
            _checked_sentences(records[review.file], review.raw),
            review.film,
        )
        for review in reviews
        if review.file in records
    ]


def label_modern(labels: Path, reviews: Iterable[ModernReview]) -> list[LabelledReview]:
    """Return the reviews that the file `labels` covers, each with its labelled sentences.

    `reviews` come from the dataset named "modern", which has critics' quotes and users' reviews.
    """
    records = {(record["file"], _row(record)): record for record in read_records(labels)}
    return [
        LabelledReview(
            review.text,
            review.kind,
            review.credits,
            review.positive,
            _checked_sentences(record, review.text),
            language=record.get("language", ENGLISH),
        )
        for review in reviews
        if (record := records.get((review.file, review.row)))
    ]


def read_records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def sentences_of(record: dict[str, Any]) -> tuple[SentenceLabels, ...]:
    return tuple(
        SentenceLabels(start, end, tuple(rest)) for start, end, *rest in record["sentences"]
    )


def _row(record: dict[str, Any]) -> int | str:
    if "member" not in record:
        return int(record["row"])
    return "#".join(record[key] for key in ("member", "field") if key in record)


def _checked_sentences(record: dict[str, Any], text: str) -> tuple[SentenceLabels, ...]:
    if crc32(text.encode()) != record["crc32"]:
        raise ValueError(f"{record['file']} is not the text that was labelled")
    return sentences_of(record)

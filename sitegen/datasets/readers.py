"""Read the labelled texts of each public dataset from its downloaded files."""

import csv
import gzip
import html
import json
import re
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from sitegen.model import Credits

CORNELL_2002 = "mix20_rand700_tokens_cleaned.zip"
CORNELL_2004 = "review_polarity.tar.gz"
CONVOTE = "convote_v1.1.tar.gz"
PERSENT = ("persent/dev.csv", "persent/fixed_test.csv", "persent/random_test.csv")
TWEETS = "sentiment140_sample.csv"
DEVANAGARI = "hindi_rated_reviews.jsonl.gz"
GURMUKHI = tuple(f"punjabi/{emotion}.txt" for emotion in ("anger", "disgust", "happy", "sad"))


class Example(NamedTuple):
    """A text that is labelled as positive or negative, for training or testing a method."""

    text: str
    positive: bool
    group: str = ""  # examples of one group, such as a film, stay in one fold
    fold: int | None = None  # set if the dataset is published with cross-validation folds
    credits: Credits = Credits()


def read_cornell_2002(folder: Path) -> list[Example]:
    with zipfile.ZipFile(folder / CORNELL_2002) as archive:
        return [
            Example(archive.read(name).decode("latin-1"), match[1] == "pos")
            for name in sorted(archive.namelist())
            if (match := re.search(r"(pos|neg)/cv\d+.*\.txt$", name))
        ]


def read_cornell_2004(folder: Path) -> list[Example]:
    return [
        Example(text, match[1] == "pos", fold=int(match[2]))
        for match, text in archive_members(folder / CORNELL_2004, r"(pos|neg)/cv(\d)\d\d_\d+\.txt$")
    ]


def read_convote(folder: Path) -> list[Example]:
    """Read speeches from the US Congress.

    All that one speaker says about one bill is one text. It is positive if the speaker voted yes.
    """
    speeches = defaultdict(list)
    name = r"data_stage_one/\w+/(\d+)_(\d+)_\d+_\w\w([YN])\.txt$"
    for match, text in archive_members(folder / CONVOTE, name):
        speeches[match.groups()].append(text)
    return [
        Example("\n".join(texts), vote == "Y", bill) for (bill, _, vote), texts in speeches.items()
    ]


def read_persent(folder: Path) -> list[Example]:
    return [
        Example(row["DOCUMENT"], row["TRUE_SENTIMENT"] == "Positive")
        for name in PERSENT
        for row in _rows(folder / name)
        if row["TRUE_SENTIMENT"] != "Neutral"
    ]


def read_tweets(folder: Path) -> list[Example]:
    rows = _rows(folder / TWEETS)
    return [Example(html.unescape(row["text"]), row["target"] == "4") for row in rows]


def read_devanagari(folder: Path) -> list[Example]:
    """Read the Hindi reviews. As in Sharma's paper, 2.5 out of 5 or more is positive."""
    reviews = map(json.loads, gzip.decompress((folder / DEVANAGARI).read_bytes()).splitlines())
    return [Example(review["text"], review["rating"] >= 2.5) for review in reviews]


def read_gurmukhi(folder: Path) -> list[Example]:
    """Read the Punjabi sentences. Those marked as happy are positive, and the rest are negative.

    Each line ends with its label and key words, which are removed.
    """
    return [
        Example(re.sub(r",?\s*(?<!\d)[1-5]\s*,.*", "", line), "happy" in name)
        for name in GURMUKHI
        for line in (folder / name).read_text("utf-8-sig").splitlines()
        if line.strip()
    ]


def read_products(corpus: Traversable) -> list[Example]:
    """Read Hu & Liu's product reviews, in which each opinion is marked with + or −.

    A review is positive if it has more + than −. Reviews with as many of each are left out.
    """
    examples = []
    for file in sorted(corpus.iterdir(), key=lambda file: file.name):
        for review in re.split(r"(?m)^\[t\]", file.read_text("latin-1"))[1:]:
            sentences = re.findall(r"(?m)^(.*?)##(.*)$", review)
            opinions = "".join(opinion for opinion, _ in sentences)
            if lean := opinions.count("[+") - opinions.count("[-"):
                examples.append(Example("\n".join(text for _, text in sentences), lean > 0))
    return examples


def archive_members(
    path: Path, pattern: str, encoding: str = "latin-1"
) -> list[tuple[re.Match[str], str]]:
    """Read the files of a tar archive whose names match a pattern, in order of name.

    Return the match and the text of each.
    """
    with tarfile.open(path) as archive:
        found = [
            (match, file.read().decode(encoding))
            for member in archive
            if (match := re.search(pattern, member.name)) and (file := archive.extractfile(member))
        ]
    return sorted(found, key=lambda pair: pair[0].string)


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)

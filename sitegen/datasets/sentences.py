"""Datasets of single sentences: the Stanford treebank, SemEval-2014 and our own film labels."""

import csv
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from sitegen.datasets.imdb import read_imdb
from sitegen.model import OVERALL
from sitegen.support.resources import DATA

TREEBANK = "trainDevTestTrees_PTB.zip"
RESTAURANTS = {"train": "Restaurants_Train.xml", "test": "Restaurants_Test_Gold.xml"}
_TREEBANK_SPELLING = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}


class LabelledSentence(NamedTuple):
    text: str
    labels: dict[str, str]  # aspect -> positive, negative, neutral or conflict


def read_trees(folder: Path, split: Literal["train", "dev", "test"]) -> list[list[tuple[str, int]]]:
    """Each sentence's phrases with their grades from 0 to 4. The whole sentence comes last."""
    with zipfile.ZipFile(folder / TREEBANK) as archive:
        trees = archive.read(f"trees/{split}.txt").decode().splitlines()
    return [list(_phrases(tree)) for tree in trees]


def read_sst(folder: Path, split: Literal["train", "dev", "test"]) -> list[tuple[str, bool]]:
    """SST-2: the sentences that are not neutral, and whether each is positive."""
    sentences = [phrases[-1] for phrases in read_trees(folder, split)]
    return [(text, grade > 2) for text, grade in sentences if grade != 2]


def read_restaurants(folder: Path, split: Literal["train", "test"]) -> list[LabelledSentence]:
    aspects = {"anecdotes/miscellaneous": OVERALL}
    sentences = []
    for sentence in ElementTree.parse(folder / RESTAURANTS[split]).iter("sentence"):
        categories = [category.attrib for category in sentence.iter("aspectCategory")]
        labels = {aspects.get(c["category"], c["category"]): c["polarity"] for c in categories}
        sentences.append(LabelledSentence(sentence.findtext("text", ""), labels))
    return sentences


def read_film_sentences(folder: Path) -> list[LabelledSentence]:
    """300 model-labelled sentences of aclImdb's test half. Only offsets and labels ship."""
    reviews = {review.file: review.raw for review in read_imdb(folder)}
    with (DATA / "labelled_sentences.tsv").open(encoding="utf-8", newline="") as file:
        return [
            LabelledSentence(
                reviews[row["file"]][int(row["start"]) : int(row["end"])],
                parse_labels(row["labels"]),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def parse_labels(signs: str) -> dict[str, str]:
    """Read labels written as "acting+ story-"."""
    labels: dict[str, str] = {}
    for sign in signs.split():
        polarity = "positive" if sign[-1] == "+" else "negative"
        labels[sign[:-1]] = polarity if labels.get(sign[:-1], polarity) == polarity else "conflict"
    return labels


def _phrases(tree: str) -> Iterator[tuple[str, int]]:
    words: list[str] = []
    open_phrases = []
    for piece in re.findall(r"\(\d|\)|[^() ]+", tree):
        if piece[0] == "(":
            open_phrases.append((len(words), int(piece[1])))
        elif piece == ")":
            first, grade = open_phrases.pop()
            yield " ".join(words[first:]), grade
        else:
            words.append(_TREEBANK_SPELLING.get(piece, piece).replace("\\", ""))

"""Datasets of single sentences: the Stanford treebank and SemEval-2014."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from sitegen.model import OVERALL

TREEBANK = "trainDevTestTrees_PTB.zip"
RESTAURANTS = {"train": "Restaurants_Train.xml", "test": "Restaurants_Test_Gold.xml"}
_TREEBANK_SPELLING = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}


class LabelledSentence(NamedTuple):
    text: str
    labels: dict[str, str]  # aspect -> positive, negative, neutral or conflict


def read_trees(folder: Path, split: Literal["train", "dev", "test"]) -> list[list[tuple[str, int]]]:
    """Read each sentence's phrases with their grades from 0 to 4. The whole sentence comes last."""
    with zipfile.ZipFile(folder / TREEBANK) as archive:
        trees = archive.read(f"trees/{split}.txt").decode().splitlines()
    return [list(_phrases(tree)) for tree in trees]


def read_sst(folder: Path, split: Literal["train", "dev", "test"]) -> list[tuple[str, bool]]:
    """Read SST-2: the sentences that are not neutral, and whether each is positive."""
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

"""Crude word-for-word translation, which turns a lesson in one language into one in another.

The result is bad prose, but it shows the student words that its few Italian reviews lack.
"""

import csv
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from distilled.features import SHARED
from distilled.vocabulary import WORDS
from tokenizers import Tokenizer

from sitegen.support.languages import LANGUAGES
from sitegen.text.grammar import without_accents

# For each language, the languages into which its lessons are put, and how often.
TARGETS = {
    "es": {"it": 0.17, "pt": 0.08},
    "pt": {"it": 0.12, "es": 0.08},
    "fr": {"it": 0.12},
}
# Pretrained vectors say little about articles and the like, so a model-written table pairs them.
SMALL_WORDS = Path(__file__).with_name("small_words.tsv")
CANDIDATES = 8
SPELLING_WEIGHT, RANK_WEIGHT = 0.25, 0.06
LEAST_SIMILARITY = 0.55
Dictionaries = dict[tuple[int, int], np.ndarray]


def dictionaries(
    words: dict[str, list[str]], tokenizer: Tokenizer, features: np.ndarray
) -> Dictionaries:
    """For each pair of languages, by their places in LANGUAGES, a table from piece to piece."""
    vectors = features[:, :SHARED]
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    small_words = list(csv.DictReader(SMALL_WORDS.read_text("utf-8").splitlines(), delimiter="\t"))
    vocabulary, tables = tokenizer.get_vocab(), {}
    for source, targets in TARGETS.items():
        for target in targets:
            pair = [
                [w for w in words[code][: WORDS[code]] if w[0].isalpha()]
                for code in (source, target)
            ]
            ids, target_ids = (np.array([vocabulary[word] for word in side]) for side in pair)
            best = _best_matches(*pair, vectors[ids] @ vectors[target_ids].T)
            table = np.arange(len(features))
            table[ids[best >= 0]] = target_ids[best[best >= 0]]
            for row in reversed(small_words):
                if row[source] in vocabulary and row[target] in vocabulary:
                    table[vocabulary[row[source]]] = vocabulary[row[target]]
            tables[LANGUAGES.index(source), LANGUAGES.index(target)] = table
    return tables


def _best_matches(words: list[str], targets: list[str], similarity: np.ndarray) -> np.ndarray:
    """Each word's place among the targets, or -1 if none is near enough.

    Among the nearest in meaning, the best is spelled alike and is about as common.
    """
    best = np.full(len(words), -1)
    for rank, (word, row) in enumerate(zip(words, similarity, strict=True)):
        scores = {
            other: row[other]
            + SPELLING_WEIGHT * _likeness(word, targets[other])
            - RANK_WEIGHT * np.log((other + 20) / (rank + 20)) ** 2
            for other in np.argpartition(-row, CANDIDATES)[:CANDIDATES]
        }
        if max(scores.values()) >= LEAST_SIMILARITY:
            best[rank] = max(scores, key=scores.get)
    return best


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, without_accents(one), without_accents(other)).ratio()

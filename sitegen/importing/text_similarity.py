"""How similar the texts of two reviews are."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

ALMOST_EQUAL, MUCH_ALIKE, SOMEWHAT_ALIKE = 0.9, 0.8, 0.5  # results of `likeness`
DISTINCTIVE = 6  # words: two people may well write the same text if it is shorter than this
COMMON = 20  # For speed, a phrase or hash that more reviews than this share is not looked up.
_NEAREST = 3  # how many texts the index suggests
_COMPARED = 400  # words
_QUOTABLE = 8  # words: a text this long is not contained in another by chance
_MARKUP = re.compile(r"<[^<>]*+>|\]\([^()]*+\)|&#?\w++;|['’]")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")  # Chinese and Japanese have no spaces.


class PhraseIndex(Generic[T]):
    """Finds the few texts that share the most pairs of neighbouring words with a given text."""

    def __init__(self) -> None:
        self._by_phrase: dict[Hashable, list[T]] = defaultdict(list)

    def add(self, words: list[str], item: T) -> None:
        for phrase in _phrases(words):
            self._by_phrase[phrase].append(item)

    def nearest(self, words: list[str]) -> list[T]:
        holders = (self._by_phrase.get(p, ()) for p in (_phrases(words) if self._by_phrase else ()))
        counts = Counter(item for items in holders if len(items) <= COMMON for item in items)
        return [item for item, _ in counts.most_common(_NEAREST)]


def words_of(markdown: str) -> list[str]:
    """Return the first few hundred words of a text, without case, punctuation or markup."""
    return _WORD.findall(_MARKUP.sub("", markdown[: 20 * _COMPARED].casefold()))[:_COMPARED]


def likeness(words: list[str], others: list[str]) -> float:
    """Return the share of words that two texts have in the same order, from 0 to 1.

    If one text is the other plus a long passage, the result is at least 0.85. If a very short text
    is the start of the other, it is at least 0.5.
    """
    if not (words and others):
        return 0
    if words == others:
        return 1
    shorter, longer = sorted([words, others], key=len)
    if len(set(words) & set(others)) < len(set(shorter)) / 3:  # This saves the slow comparison.
        return 0
    blocks = SequenceMatcher(None, words, others, autojunk=False).get_matching_blocks()
    ratio = 2 * sum(block.size for block in blocks) / (len(words) + len(others))
    in_phrases = sum(block.size for block in blocks if block.size > 2)
    if len(shorter) >= _QUOTABLE and in_phrases >= 0.9 * len(shorter):
        return max(ratio, 0.85)
    return max(ratio, SOMEWHAT_ALIKE) if longer[: len(shorter)] == shorter else ratio


def is_cut_from(words: list[str], others: list[str]) -> bool:
    """Whether the first list of words is the second one with a few passages removed."""
    *blocks, _ = SequenceMatcher(None, words, others, autojunk=False).get_matching_blocks()
    kept = [block.size for block in blocks if block.size > 2]
    return 0 < len(kept) <= 3 and sum(kept) == len(words)


def _phrases(words: list[str]) -> Iterable[Hashable]:
    """Return the pairs of words near the start of a text, or its only word."""
    return dict.fromkeys(pairwise(words[:100])) or words

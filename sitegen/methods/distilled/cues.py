"""From each word's share of an answer to the few words that a reader should see marked."""

from functools import cache

import numpy as np

from sitegen.methods.distilled.encoding import Ids
from sitegen.methods.distilled.network import Floats
from sitegen.model import MOST_CUES, Cue
from sitegen.text import Document
from sitegen.text.language import is_emoji

LEAST_PULL = 0.03  # of a word that does not lean, against 1 for the strongest
NEGATION_REACH = 3  # tokens
_NEGATIONS = frozenset({"not", "n't", "no", "never", "nothing", "hardly", "barely", "without"})
_OPEN_CLASS = ("JJ", "NN", "VB")
_AUXILIARIES = ("be", "been", "have")


def find_cues(
    document: Document, tokens: Ids, shares: Floats, leanings: Floats, reach: int = 2
) -> tuple[Cue, ...]:
    """Find the words that carry at least a quarter as much as the one that carries most.

    A negated word is marked together with its negation: "isn't very good".
    """
    moved = _moved(shares, leanings, reach)
    sizes = np.abs(moved)
    scale = float(np.abs(shares).sum() / (sizes.sum() or 1))
    top = (-sizes).argsort(kind="stable")[:MOST_CUES]
    strongest = list(zip(tokens[top].tolist(), (scale * moved[top]).tolist(), strict=True))
    least = abs(strongest[0][1]) / 4
    cues: list[Cue] = []
    for token, weight in sorted(strongest):
        word = document.words[token]
        if abs(weight) >= least and (word[-1].isalnum() or is_emoji(word)):
            start, end = document.span(_phrase_start(document, token), _phrase_end(document, token))
            while cues and cues[-1].end > start:
                covered = cues.pop()
                start, end = min(start, covered.start), max(end, covered.end)
                weight += covered.weight
            cues.append(Cue(start, end, round(weight, 2)))
    return tuple(cues)


def _moved(shares: Floats, leanings: Floats, reach: int) -> Floats:
    """Move each word's share to the words within reach that lean the same way on their own.

    The network carries a side along, and may give it at "is" in "is dreadful".
    """
    nearby = np.correlate(shares, _window(reach), "full")[reach:-reach]
    agreeing = np.maximum(np.sign(nearby) * leanings, 0)
    moved: Floats = nearby * (LEAST_PULL + agreeing * agreeing)
    return moved


@cache
def _window(reach: int) -> Floats:
    return np.bartlett(2 * reach + 3)[1:-1]


def _phrase_start(document: Document, token: int) -> int:
    words = document.words
    for at in range(token, max(token - NEGATION_REACH, 0) - 1, -1):
        if words[at] in _NEGATIONS:
            return at - (words[at] == "n't" and at > 0)
        if not words[at].isalpha() or words[at] in ("and", "but"):
            break
    return token


def _phrase_end(document: Document, token: int) -> int:
    words, reach = document.words, NEGATION_REACH * (document.words[token] in _NEGATIONS)
    for at in range(token + 1, min(token + 1 + reach, len(words))):
        if not words[at][0].isalpha():
            break
        if document.tags[at].startswith(_OPEN_CLASS) and words[at] not in _AUXILIARIES:
            return at + 1
    return token + 1

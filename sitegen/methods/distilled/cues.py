"""From each word's share of an answer to the few words that a reader should see marked."""

import numpy as np

from sitegen.methods.distilled.encoding import Ids
from sitegen.methods.distilled.network import Floats
from sitegen.model import MOST_CUES, Cue
from sitegen.text import Document
from sitegen.text.language import is_emoji

NEGATION_REACH = 3  # tokens
_NEGATIONS = frozenset({"not", "n't", "no", "never", "nothing", "hardly", "barely", "without"})


def strongest_cues(document: Document, tokens: Ids, shares: Floats) -> tuple[Cue, ...]:
    """The words that carry at least a quarter as much as the one that carries most.

    A negated word is marked together with its negation: "isn't very good".
    """
    sizes = np.abs(shares)
    top = np.argsort(-sizes, kind="stable")[:MOST_CUES]
    strong = np.sort(top[4 * sizes[top] >= sizes[top[0]]])
    cues: list[Cue] = []
    for token, weight in zip(tokens[strong].tolist(), shares[strong].tolist(), strict=True):
        if document.words[token][-1].isalnum() or is_emoji(document.words[token]):
            start, end = document.span(_phrase_start(document.words, token), token + 1)
            while cues and cues[-1].end > start:
                covered = cues.pop()
                start, weight = min(start, covered.start), weight + covered.weight
            cues.append(Cue(start, end, round(weight, 2)))
    return tuple(cues)


def _phrase_start(words: list[str], token: int) -> int:
    for at in range(token, max(token - NEGATION_REACH, 0) - 1, -1):
        if words[at] in _NEGATIONS:
            return at - (words[at] == "n't" and at > 0)
        if not words[at].isalpha() or words[at] in ("and", "but"):
            break
    return token

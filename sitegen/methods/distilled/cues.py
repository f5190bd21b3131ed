"""From each token's share of a verdict to the few words that a reader should see marked."""

import numpy as np

from sitegen.methods.distilled.network import Floats, Ids
from sitegen.methods.distilled.ngrams import NEGATIONS
from sitegen.model import MOST_CUES, Cue
from sitegen.text import Document

LONGEST_NEGATED = 4  # tokens
_OPEN_CLASS = ("JJ", "NN", "VB")
_AUXILIARIES = ("be", "been", "have")


def strongest_cues(document: Document, tokens: Ids, shares: Floats) -> tuple[Cue, ...]:
    """The words that carry at least a quarter as much as the one that carries most.

    A negation is marked together with what it negates: "isn't very good".
    """
    top = np.argsort(-np.abs(shares), kind="stable")[:MOST_CUES]
    chosen = list(zip(tokens[top].tolist(), shares[top].tolist(), strict=True))
    floor = abs(chosen[0][1]) / 4
    phrases: list[tuple[int, int, float]] = []
    for token, share in sorted(chosen):
        if phrases and token < phrases[-1][1]:
            first, end, weight = phrases.pop()
            phrases.append((first, end, weight + share))
        elif abs(share) >= floor and document.words[token][-1].isalnum():
            joined = document.words[token] == "n't" and token > (phrases[-1][1] if phrases else 0)
            phrases.append((token - joined, _phrase_end(document, token), share))
    return tuple(Cue(*document.span(first, end), round(w, 2)) for first, end, w in phrases)


def _phrase_end(document: Document, token: int) -> int:
    if document.words[token] in NEGATIONS:
        for at in range(token + 1, min(token + 1 + LONGEST_NEGATED, len(document.words))):
            if not document.words[at][0].isalpha():
                break
            if document.tags[at][:2] in _OPEN_CLASS and document.words[at] not in _AUXILIARIES:
                return at + 1
    return token + 1

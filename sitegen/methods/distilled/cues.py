"""From each token's share of a verdict to the few words that a reader should see marked."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from sitegen.methods.distilled.ngrams import NEGATIONS
from sitegen.methods.distilled.runs import Floats, join
from sitegen.model import MOST_CUES, Cue
from sitegen.text import Document

LONGEST_NEGATED = 4  # tokens
_OPEN_CLASS = ("JJ", "NN", "VB")
_AUXILIARIES = ("be", "been", "have")
_NEGATIONS = frozenset(NEGATIONS)


class Shares(Struct, frozen=True):
    """What each of a run of tokens adds to a verdict."""

    document: Document
    first: int
    values: Floats


def strongest_cues(verdicts: Sequence[Shares]) -> list[tuple[Cue, ...]]:
    """For each, the words that carry at least a quarter as much as the one that carries most."""
    values, runs = join([shares.values for shares in verdicts])
    sizes = np.abs(values)
    strong = np.flatnonzero(4 * sizes >= runs.spread(runs.maxima(sizes)))
    owners = np.searchsorted(runs.ends, strong, side="right")
    ranks = np.arange(len(strong)) - np.searchsorted(owners, owners)
    kept = np.sort(np.lexsort((-sizes[strong], owners))[ranks < MOST_CUES])
    strong, owners = strong[kept], owners[kept]
    found = list(
        zip((strong - runs.starts[owners]).tolist(), values[strong].round(2).tolist(), strict=True)
    )
    edges = np.searchsorted(owners, np.arange(len(verdicts) + 1)).tolist()
    return [_cues(shares, found[edges[n] : edges[n + 1]]) for n, shares in enumerate(verdicts)]


def _cues(shares: Shares, strongest: list[tuple[int, float]]) -> tuple[Cue, ...]:
    """A negation is marked together with what it negates: "isn't very good"."""
    document, cues, end = shares.document, [], 0
    for at, weight in strongest:
        token = shares.first + at
        word = document.words[token]
        if token < end or not word[-1].isalnum():
            continue
        first, end = token - (word == "n't" and token > end), token + 1
        if word in _NEGATIONS:
            end = _negated_end(document, token)
            weight = round(sum(shares.values[at : at + end - token].tolist()), 2)
        cues.append(Cue(document.starts[first], document.ends[end - 1], weight))
    return tuple(cues)


def _negated_end(document: Document, negation: int) -> int:
    for at in range(negation + 1, min(negation + 1 + LONGEST_NEGATED, len(document.words))):
        if not document.words[at][0].isalpha():
            break
        if document.tags[at][:2] in _OPEN_CLASS and document.words[at] not in _AUXILIARIES:
            return at + 1
    return negation + 1

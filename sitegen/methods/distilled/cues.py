"""From each token's share of a verdict to the few words that a reader should see marked."""

from collections.abc import Sequence

from sitegen.methods.distilled.ngrams import NEGATIONS
from sitegen.model import MOST_CUES, Cue
from sitegen.text import Document

LONGEST_NEGATED = 4  # tokens
_OPEN_CLASS = ("JJ", "NN", "VB")
_AUXILIARIES = ("be", "been", "have")


def strongest_cues(
    document: Document, tokens: Sequence[int], shares: list[float]
) -> tuple[Cue, ...]:
    """The words that carry at least a quarter as much as the one that carries most.

    A negation is marked together with what it negates: "isn't very good".
    """
    sizes = sorted(map(abs, shares), reverse=True)[:MOST_CUES]
    floor = max(sizes[0] / 4, sizes[-1])
    cues, marked = [], 0
    for at in [at for at, share in enumerate(shares) if abs(share) >= floor][:MOST_CUES]:
        token = tokens[at]
        word = document.words[token]
        if token >= marked and word[-1].isalnum():
            first = token - (word == "n't" and token > marked)
            marked = _negated_end(document, token) if word in NEGATIONS else token + 1
            weight = round(sum(shares[at : at + marked - token]), 2)
            cues.append(Cue(document.starts[first], document.ends[marked - 1], weight))
    return tuple(cues)


def _negated_end(document: Document, negation: int) -> int:
    for at in range(negation + 1, min(negation + 1 + LONGEST_NEGATED, len(document.words))):
        if not document.words[at][0].isalpha():
            break
        if document.tags[at][:2] in _OPEN_CLASS and document.words[at] not in _AUXILIARIES:
            return at + 1
    return negation + 1

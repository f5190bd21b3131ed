"""Choose the few words to highlight, from how much each word adds to the network's answer."""

from functools import cache

import numpy as np

from sitegen.methods.distilled.encoding import Ids
from sitegen.methods.distilled.network import Floats
from sitegen.model import MOST_CUES, Cue
from sitegen.support.languages import ENGLISH
from sitegen.text import Document
from sitegen.text.language import is_emoji

LEAST_PULL = 0.015  # of a word that does not lean, against 1 for the strongest
NEGATION_REACH = 3  # tokens
_OPEN_CLASS = ("JJ", "NN", "VB")
_AUXILIARIES = ("be", "been", "have")


def find_cues(
    document: Document, tokens: Ids, shares: Floats, leanings: Floats, reach: int = 2
) -> tuple[Cue, ...]:
    """Return the words to highlight, which are those that affected the network's score most.

    A word needs at least a quarter of the largest weight. A negated word is highlighted together
    with its negation, as in "isn't very good".
    """
    moved = _moved(shares, _after_negation(document, tokens, leanings), reach)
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


def _after_negation(document: Document, tokens: Ids, leanings: Floats) -> Floats:
    """Return the word scores `leanings`, with the sign reversed for words after a negation.

    For example, "good" gets a negative score in "not very good".
    """
    words, negations, leanings = document.words, document.grammar.negations, leanings.copy()
    for at in [at for at, token in enumerate(tokens.tolist()) if words[token] in negations]:
        for later in range(at + 1, min(at + 1 + NEGATION_REACH, len(tokens))):
            if _phrase_start(document, tokens[later]) <= tokens[at]:
                leanings[later] *= -1
    return leanings


def _moved(shares: Floats, leanings: Floats, reach: int) -> Floats:
    """Move the words' weights from neutral words to nearby positive or negative words.

    In "is dreadful", the network may give the negative weight to "is", but a reader expects
    "dreadful" to be highlighted. `leanings` has each word's score without context.
    """
    nearby = np.correlate(shares, _window(reach), "full")[reach:-reach]
    agreeing = np.maximum(np.sign(nearby) * leanings, 0)
    moved: Floats = nearby * (LEAST_PULL + agreeing * agreeing)
    return moved


@cache
def _window(reach: int) -> Floats:
    return np.bartlett(2 * reach + 3)[1:-1]


def _phrase_start(document: Document, token: int) -> int:
    """Return the index at which to start highlighting the word at index `token`.

    This is `token` itself, or the index of a negation shortly before it, as in "not very good".
    """
    words, grammar = document.words, document.grammar
    for at in range(token, max(token - NEGATION_REACH, 0) - 1, -1):
        if words[at] in grammar.negations:
            return at - (words[at] == "n't" and at > 0)
        if not words[at].isalpha() or words[at] in grammar.conjunctions | grammar.contrasts:
            break
    return token


def _phrase_end(document: Document, token: int) -> int:
    """Return the index after the last token to highlight for the word at index `token`.

    If the word is a negation, the highlight extends to the word that it negates: "not very good".
    """
    words = document.words
    reach = NEGATION_REACH * (words[token] in document.grammar.negations)
    for at in range(token + 1, min(token + 1 + reach, len(words))):
        if not words[at][0].isalpha():
            break
        # Without a tagger, the length of a word is the best sign that it carries meaning.
        is_content = (
            document.tags[at].startswith(_OPEN_CLASS)
            if document.language == ENGLISH
            else len(words[at]) > 4
        )
        if is_content and words[at] not in _AUXILIARIES:
            return at + 1
    return token + 1

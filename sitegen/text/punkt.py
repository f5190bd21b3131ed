"""Whether a full stop ends a sentence: Punkt (Kiss & Strunk 2006), with NLTK's English parameters.

NLTK gives the same answers, but importing it takes longer than building a small site.
"""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from sitegen.support.resources import DATA

_NUMBER = re.compile(r"(?:.*:)?\d[\d,.-]*")
_ANY_NUMBER = "##number##"


class Parameters(NamedTuple):
    """Sets of words in lower case, by how the training text wrote them."""

    abbreviations: set[str]
    collocations: set[tuple[str, str]]  # pairs that a full stop does not part
    openers: set[str]  # with a capital, these open a sentence even after an abbreviation
    lower_case: set[str]  # seen without a capital


def is_sentence_break(before: str, after: str) -> bool:
    """`before` and `after` are the tokens on either side of the full stop."""
    known = _parameters()
    word, following = _type(before), _type(after)
    if (word, following) in known.collocations:
        return False
    is_initial = len(before) == 1 and before.isalpha()
    if word in known.abbreviations or before == ".":  # the latter in ". . ."
        return not is_initial and after[0].isupper() and following in known.openers
    if not is_initial and word != _ANY_NUMBER:
        return True
    if is_initial and after[0].isupper():  # "J. Smith", but "plan B. The"
        return following in known.lower_case
    return not after[0].islower() and after not in (".", "!", "?", ",", ";", ":")


def _type(token: str) -> str:
    if token[0].isdigit() and _NUMBER.fullmatch(token):
        return _ANY_NUMBER
    word = token.lower()
    return word if word[:-1] in _parameters().abbreviations else word.removesuffix(".")


@cache
def _parameters() -> Parameters:
    return msgspec.json.decode((DATA / "punkt.json").read_bytes(), type=Parameters)

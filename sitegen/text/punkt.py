"""Decide whether a full stop ends a sentence, with NLTK's Punkt (Kiss & Strunk 2006).

English uses NLTK's trained parameters. Each other language uses a list of its abbreviations.
"""

from functools import cache, lru_cache
from typing import Any

import msgspec

from sitegen.support.languages import ENGLISH
from sitegen.support.resources import DATA
from sitegen.text.grammar import grammar_of


class _Parameters(msgspec.Struct):
    abbrev_types: frozenset[str]
    collocations: frozenset[tuple[str, str]] = frozenset()
    sent_starters: frozenset[str] = frozenset()
    ortho_context: dict[str, int] = {}


def is_sentence_break(before: str, after: str, language: str = ENGLISH) -> bool:
    """Whether a full stop between two tokens ends a sentence."""
    if before.isdigit() and len(before) <= 2 and grammar_of(language).dots_ordinals:
        return False
    # Punkt has doubts only after a number, an initial, or a word that its parameters list.
    is_plain = len(before) > 1 and before.isalpha() and before.lower() not in _listed(language)
    return is_plain or _contains_break(f"{before}. {after}", language)


@lru_cache(maxsize=10_000)
def _contains_break(text: str, language: str) -> bool:
    return bool(_tokenizer(language).text_contains_sentbreak(text))


@cache
def _parameters(language: str) -> _Parameters:
    if language == ENGLISH:
        return msgspec.json.decode((DATA / "punkt.json").read_bytes(), type=_Parameters)
    return _Parameters(grammar_of(language).abbreviations)


@cache
def _listed(language: str) -> frozenset[str]:
    stored = _parameters(language)
    return stored.abbrev_types | {word for word, _ in stored.collocations}


@cache
def _tokenizer(language: str) -> Any:
    # NLTK takes about a second to import, and many texts never need it.
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    stored, parameters = _parameters(language), PunktParameters()
    parameters.abbrev_types.update(stored.abbrev_types)
    parameters.collocations.update(stored.collocations)
    parameters.sent_starters.update(stored.sent_starters)
    parameters.ortho_context.update(stored.ortho_context)
    return PunktSentenceTokenizer(parameters)

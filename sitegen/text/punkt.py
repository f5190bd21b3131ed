"""NLTK's Punkt (Kiss & Strunk 2006), with the parameters that it learned for English."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import msgspec

from sitegen.support.resources import DATA


def is_sentence_break(before: str, after: str) -> bool:
    """Whether Punkt ends a sentence at a full stop between two tokens."""
    # It has doubts only after a number, an initial, or a word that its parameters list.
    is_plain = len(before) > 1 and before.isalpha() and before.lower() not in _listed_words()
    return is_plain or _contains_break(f"{before}. {after}")


@lru_cache(maxsize=10_000)
def _contains_break(text: str) -> bool:
    return bool(_tokenizer().text_contains_sentbreak(text))


@cache
def _stored() -> Any:
    return msgspec.json.decode((DATA / "punkt.json").read_bytes())


@cache
def _listed_words() -> frozenset[str]:
    return frozenset([*_stored()["abbrev_types"], *(word for word, _ in _stored()["collocations"])])


@cache
def _tokenizer() -> Any:
    with _nltk_alone():
        from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    stored, parameters = _stored(), PunktParameters()
    parameters.abbrev_types.update(stored["abbrev_types"])
    parameters.collocations.update(map(tuple, stored["collocations"]))
    parameters.sent_starters.update(stored["sent_starters"])
    parameters.ortho_context.update(stored["ortho_context"])
    return PunktSentenceTokenizer(parameters)


@contextmanager
def _nltk_alone() -> Iterator[None]:
    """Hide SciPy and scikit-learn from NLTK, which takes six times as long to import with them.

    That copy of NLTK is then forgotten, so that whoever imports it next gets a whole one.
    """
    before = set(sys.modules)
    hidden: dict[str, Any] = dict.fromkeys({"scipy", "sklearn"} - before)
    sys.modules.update(hidden)
    try:
        yield
    finally:
        for name in sys.modules.keys() - before:
            if name in hidden or name.partition(".")[0] == "nltk":
                del sys.modules[name]

"""Each language's negations, conjunctions and rules of spelling, read from its grammar.toml."""

import unicodedata
from functools import cache, lru_cache

import msgspec

from sitegen.model import Polarity
from sitegen.support.languages import language_data


class Grammar(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    negations: frozenset[str]
    concessions: frozenset[str]
    contrasts: frozenset[str]
    conjunctions: frozenset[str]
    causes: frozenset[str]
    exceptions: frozenset[str]
    prepositions: frozenset[str]
    pronouns: frozenset[str]
    person_pronouns: frozenset[str]
    titles: frozenset[str]
    verbs: frozenset[str]
    abbreviations: frozenset[str]
    elides: bool
    capitalises_nouns: bool
    dots_ordinals: bool
    plurals: tuple[tuple[str, str], ...]
    stand_ins: dict[Polarity, str]


@cache
def grammar_of(language: str) -> Grammar:
    return msgspec.convert(language_data(language, "grammar"), Grammar)


@lru_cache(maxsize=50_000)
def without_accents(word: str) -> str:
    """Remove a word's accents, so that it matches when people type it without them."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))

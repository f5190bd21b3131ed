"""Split a text in any script into tokens with offsets. English follows the Penn Treebank."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

import regex

from sitegen.support.languages import ENGLISH
from sitegen.text.grammar import grammar_of

_APOSTROPHE = "['’‘`´ʼ]"
_CLITIC = rf"(?i:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|d|m))\b"
_AUXILIARY = "is|are|was|were|ai|do|does|did|has|have|had|ca|wo|could|would|should"
_DOTTED = r"(?:[A-Za-z]\.){2,}|\d++(?:[.,:/]\d++)++"  # "U.S." and "3.50"
_MARK = r"\.{2,}|-{2,}|[^\s\uFE0F\u200B\uFEFF]"
_RULES = rf"""(?x)(?=\S)(
        [A-Za-z]++(?<![Nn][Tt])(?<![Nn][Nn][Oo][Tt])(?=[ ,]|\.\s)  # most words: spare them the rest
      | ,
      | (?i:(?:{_AUXILIARY})(?=nt\b)|can(?=not\b))
      | {_CLITIC}
      | [A-Za-z]+?(?=(?i:n{_APOSTROPHE}t)\b)
      | {_DOTTED}
      | LETTER++(?:(?!{_CLITIC})(?:-|{_APOSTROPHE})LETTER++)*+
      | {_MARK}
    )"""
# The standard library is twice as fast, but its \w would break Indic words at their vowel signs.
_ASCII_TOKEN = re.compile(_RULES.replace("LETTER", "[A-Za-z0-9]"))
_LETTER = r"[\w--[_\p{Han}\p{Hiragana}\p{Katakana}\uFE0F]]"
_TOKEN = regex.compile(_RULES.replace("LETTER", _LETTER), regex.VERSION1)
_PLAIN = str.maketrans("’‘`´ʼ“”„«»", "'''''\"\"\"\"\"") | {0x2014: "--", 0x2013: "--", 0xAD: ""}
_RESPELLED = {"nt": "n't", "NT": "N'T"}


def tokenise(text: str, language: str = ENGLISH) -> tuple[list[str], list[int], list[int]]:
    """Return a text's tokens in their usual spelling, and where each starts and ends.

    For example, "isnt" gives "is" and "n't".
    """
    if language == ENGLISH:
        pieces = (_ASCII_TOKEN if text.isascii() else _TOKEN).split(text)
    else:
        pieces = _token_pattern(language).split(text)
    edges = list(accumulate(map(len, pieces)))
    tokens = pieces[1::2]
    if not text.isascii() or "`" in text:
        tokens = list(map(_plain, tokens))
    if not _RESPELLED.keys().isdisjoint(tokens):
        tokens = list(map(_RESPELLED.get, tokens, tokens))
    return tokens, edges[:-1:2], edges[1::2]


@cache
def _token_pattern(language: str) -> regex.Pattern[str]:
    """Return the pattern of one token in a language other than English.

    In French and Italian a word ends with its apostrophe: "l'acteur" is "l'" and "acteur".
    """
    if grammar_of(language).elides:
        word = rf"{_LETTER}++(?:-{_LETTER}++)*+(?:{_APOSTROPHE}(?={_LETTER}))?"
    else:
        word = rf"{_LETTER}++(?:(?:-|{_APOSTROPHE}){_LETTER}++)*+"
    return regex.compile(f"({_DOTTED}|{word}|{_MARK})", regex.VERSION1)


@lru_cache(maxsize=50_000)
def _plain(token: str) -> str:
    if token == "`":  # on its own it opens a quotation, and is no apostrophe
        return token
    return unicodedata.normalize("NFKC", token.translate(_PLAIN)).strip() or token

"""Find the words that a correction quotes in a review, even if the text around them was edited."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from unicodedata import normalize

from sitegen.model import Span
from sitegen.support.accents import without_accents

OPENING_WORDS = 12  # An entry stores this many of its review's first words, to find it again.

# An accent that is typed as a separate character, or a soft hyphen, does not end a word.
_WORD = re.compile(r"\w[\w\u0300-\u036f\xad]*")


def find_quote(quote: str, text: str) -> list[Span]:
    """Return each place where the text has the quote's words, whatever the case and punctuation.

    Accents are ignored only if the text does not have the words as they are written.
    """
    if not _WORD.search(quote):  # It may be an emoji.
        return [(at, at + len(quote.strip())) for at in _offsets(quote.strip(), text)]
    for spell in _spelled, _unaccented:
        wanted, words = spell(quote), spell(text)
        if firsts := [words.count(" ", 0, at) for at in _offsets(wanted, words)]:
            length = wanted.count(" ") - 1
            found = list(islice(_WORD.finditer(text), firsts[-1] + length))
            return [(found[n].start(), found[n + length - 1].end()) for n in firsts]
    return []


def has_quote(quote: str, text: str) -> bool:
    """Say whether a text contains a quote's words, ignoring case, accents and punctuation."""
    if not _WORD.search(quote):
        return quote.strip() in text
    return _unaccented(quote) in _unaccented(text)


def unaccented_words(text: str) -> list[str]:
    """Return the words of a text without case or accents."""
    return _unaccented(text).split()


def opening_of(text: str) -> str:
    """Return the first words of a review, which corrections.toml stores to recognise it."""
    return " ".join(text.split()[:OPENING_WORDS])[:200]


def trim_to_words(text: str, span: Span) -> Span:
    """Remove spaces and punctuation from both ends of a span."""
    words = list(_WORD.finditer(text, *span))
    return (words[0].start(), words[-1].end()) if words else span


def widen_to_words(text: str, span: Span) -> Span:
    """Extend a span that starts or ends inside a word, so that it holds the whole word."""
    cut = [word.span() for word in _WORD.finditer(text) if overlap(word.span(), span)]
    return covering_span([span, *cut])


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def covering_span(spans: Sequence[Span]) -> Span:
    """Return the shortest span of a text that covers all of these spans."""
    return min(start for start, _ in spans), max(end for _, end in spans)


class QuoteIndex:
    """Finds which of many texts have a quote, without searching every text for every quote."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._found: dict[str, list[int]] = {}
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(texts):
            for word in set(unaccented_words(text)):
                self._by_word[word].append(number)

    def holders(self, quote: str) -> list[int]:
        """Return the positions, in the list of texts, of those that contain a quote."""
        if quote not in self._found:
            with_word = (self._by_word.get(word, []) for word in unaccented_words(quote))
            likely = min(with_word, key=len, default=range(len(self._texts)))
            self._found[quote] = [n for n in likely if has_quote(quote, self._texts[n])]
        return self._found[quote]


@lru_cache(maxsize=2)  # The desk asks about the same movie after every key press.
def index_of(texts: tuple[str, ...]) -> QuoteIndex:
    return QuoteIndex(texts)


@lru_cache(maxsize=20_000)
def _spelled(text: str) -> str:
    """Return the words of a text in lower case, with one space before and after each."""
    words = " ".join(_WORD.findall(text)).replace("\xad", "")
    return f" {normalize('NFC', words.casefold())} "


@lru_cache(maxsize=20_000)
def _unaccented(text: str) -> str:
    return without_accents(_spelled(text)).replace("œ", "oe")


def _offsets(part: str, text: str) -> list[int]:
    """Return every offset of `part` in `text`, even overlapping ones, as of "aa" in "aaa"."""
    found, at = [], -1
    while (at := text.find(part, at + 1)) >= 0:
        found.append(at)
    return found

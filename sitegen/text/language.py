"""Detect a text's language, with naive Bayes on the words of its opening.

Frequencies are on the Zipf scale: the base-10 logarithm of a word's uses in a billion words.
"""

import re
import tomllib
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitegen.support.arrays import load_arrays, unpack_words, word_numbers
from sitegen.support.languages import ENGLISH, LANGUAGES
from sitegen.support.resources import DATA
from sitegen.text.masking import mask_non_evidence

OPENING = 500  # characters
# How much likelier a language is taken to be before any word is read, on the same scale.
ENGLISH_PRIOR, READ_PRIOR = 2.5, 1.3
# Every word counts as this common in a language that the table lacks.
UNLISTED_FREQUENCY = 3.2
NAME_WEIGHT = 0.25  # A capitalised word is often a name, and names are the same in all languages.
STRANGE_LETTER_COST = 3.0  # what a word with a letter such as ł counts against the six languages
# In a language of lookalikes.toml: the frequency of its listed words, and how much rarer any other
# word is than in the languages that it resembles.
TELLING_FREQUENCY, BORROWED_GAP = 6.5, 0.5
_WORD = re.compile(r"[^\W\d_]+(?:['’][ts]\b)?")
_NOT_THE_WRITERS = re.compile(r"^> .*|https?://\S+", re.MULTILINE)
_OTHER_SCRIPT = re.compile(r"[^\0-\u024f\u1e00-\u1eff]")  # than the Latin one
_LATIN_NAME = re.compile("[A-Z][a-z]+")
_OTHER_LETTER = re.compile("[åæøðþý\u0100-\u0151\u0154-\u024f]")  # Latin, but in none of the six


class WordTable(NamedTuple):
    languages: list[str]
    rows: dict[str, int]  # Row 0 is for every word that is not listed.
    tenths: NDArray[np.uint8]  # frequencies by row and language
    priors: NDArray[np.float64]


def detect_language(text: str, title: str = "") -> str | None:
    """Return the ISO 639 code of a text's language, or None if it is unknown or has no words.

    The film's title is left out, since it is often in another language. A text of emoji alone
    counts as English: they mean the same in any language.
    """
    opening = _NOT_THE_WRITERS.sub("", text).lstrip()[:OPENING]
    words = _WORD.findall(opening.replace(title, " ") if title else opening)
    words = words or _WORD.findall(opening)
    if not words:
        return ENGLISH if any(map(is_emoji, opening)) else None
    if _is_in_another_script(words):
        return None
    if len(words) <= 2 and any(map(str.isdigit, opening)):
        # "Voto 7" is all rating, but only by the rules of the right language.
        for language in LANGUAGES:
            if not _WORD.search(mask_non_evidence(opening, language)):
                return language
    table = word_table()
    rows = [table.rows.get(word.lower().replace("’", "'"), 0) for word in words]
    weights = np.array([1.0, *(NAME_WEIGHT if word.istitle() else 1.0 for word in words[1:])])
    scores = weights @ table.tenths[rows] / 10 + table.priors
    if not opening.isascii():
        strange = [bool(_OTHER_LETTER.search(word)) for word in words]
        scores[: len(LANGUAGES)] -= STRANGE_LETTER_COST * (weights @ strange)
    best = int(scores.argmax())
    return table.languages[best] if scores[best] >= UNLISTED_FREQUENCY * weights.sum() else None


def _is_in_another_script(words: list[str]) -> bool:
    """Whether at least half of the letters are not Latin. Those of a Latin name count for less."""
    letters = "".join(words)
    if letters.isascii() or not (other := len(_OTHER_SCRIPT.findall(letters))):
        return False
    in_names = sum(map(len, _LATIN_NAME.findall(" ".join(words))))
    return 2 * other >= len(letters) - (1 - NAME_WEIGHT) * in_names


def is_emoji(token: str) -> bool:
    return token >= "\u2600" and unicodedata.category(token[0]) == "So" and token != "\ufffd"


@cache
def word_table() -> WordTable:
    stored = load_arrays(DATA / "word_frequencies.npz")
    languages = unpack_words(stored["languages"])
    rows, columns = word_numbers(stored["words"]), stored["tenths"]
    lookalikes = tomllib.loads((DATA / "languages" / "lookalikes.toml").read_text("utf-8"))
    for lookalike in lookalikes.values():
        for word in lookalike["words"].split():
            rows.setdefault(word, len(rows) + 1)
    # A word that was just added is as rare in each language as one that is not listed.
    added = len(rows) + 1 - columns.shape[1]
    columns = np.hstack([columns, columns[:, :1].repeat(added, axis=1)])
    for language, lookalike in lookalikes.items():
        similar = columns[[languages.index(other) for other in lookalike["resembles"]]]
        column = similar.max(0) - round(10 * BORROWED_GAP)
        column[[rows[word] for word in lookalike["words"].split()]] = 10 * TELLING_FREQUENCY
        languages, columns = [*languages, language], np.vstack([columns, column])
    priors = dict.fromkeys(LANGUAGES, READ_PRIOR) | {ENGLISH: ENGLISH_PRIOR}
    return WordTable(
        languages,
        rows,
        np.ascontiguousarray(columns.T),
        np.array([priors.get(language, 0.0) for language in languages]),
    )

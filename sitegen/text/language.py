"""Whether a text is in English: naive Bayes on the words of its opening."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from sitegen.support.arrays import load_arrays, unpack_words
from sitegen.support.resources import DATA

OPENING = 100  # tokens
UNKNOWN, UNKNOWN_ACCENTED = -1.0, -2.5  # log-odds of English
FORGIVEN = 2  # unknown words in plain letters, which may be names or slang


def is_english(words: Sequence[str]) -> bool:
    """Emoji read the same in any language, so they count where there are no words."""
    opening, known = words[:OPENING], _log_odds()
    spelled = [word for word in opening if word[0].isalpha()]
    if not spelled:
        return any(map(is_emoji, opening))
    unknown = [word for word in spelled if word not in known]
    plain = sum(word.isascii() for word in unknown)
    against = UNKNOWN * max(plain - FORGIVEN, 0) + UNKNOWN_ACCENTED * (len(unknown) - plain)
    return sum(known.get(word, 0) for word in spelled) + against >= 0


def is_emoji(token: str) -> bool:
    return token >= "\u2600" and unicodedata.category(token[0]) == "So" and token != "\ufffd"


@cache
def _log_odds() -> dict[str, float]:
    stored = load_arrays(DATA / "english.npz")
    return dict(zip(unpack_words(stored["words"]), (stored["tenths"] / 10).tolist(), strict=True))

"""Remove accents, so that "Amélie" matches "Amelie"."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def without_accents(text: str) -> str:
    """Remove the accents from Latin, Greek and Cyrillic letters.

    The marks of other scripts, such as Hindi or Japanese, are kept, because they make another word.
    Slugs are made with this function, so its results must never change.
    """
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))

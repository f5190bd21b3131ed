"""Titles, and the names that stand for them in URLs and on disk."""

import hashlib
import re
import unicodedata

_TITLE_AND_YEAR = re.compile(r"(.*\S) ?[(\[]((?:18|19|20)\d\d)[)\]]")
_YEAR = re.compile(r"\b([12])[,. ]?([089]\d\d)\b")  # alone, in a date, or formatted as 2,019
_ORDINARY = re.compile(r"[a-z0-9 _.,:;!?&()\[\]–—-]{1,80}")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


def digest(*parts: object) -> str:
    """Twelve characters that stand for the parts. Stored files hold these: never change them."""
    joined = "\0".join("" if part is None else str(part) for part in parts)
    return hashlib.sha256(joined.encode(errors="backslashreplace")).hexdigest()[:12]


def fold(text: str) -> str:
    """Text without the differences that do not make it another title, name or review."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def split_year(name: str) -> tuple[str, int | None]:
    """Only a number in brackets is a year: "Blade Runner 2049" has none."""
    match = _TITLE_AND_YEAR.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def find_year(written: str) -> int | None:
    match = _YEAR.search(unicodedata.normalize("NFKC", written))
    return int(match[1] + match[2]) if match else None


def slugify(name: str) -> str:
    """A name in plain ASCII. When that loses more than accents and punctuation, it gains a hash."""
    letters = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFD", name.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", letters))
    if slug and _ORDINARY.fullmatch(letters) and not _RESERVED_ON_WINDOWS.fullmatch(slug):
        return slug
    return f"{slug[:60].rstrip('-')}-{digest(fold(name))[:8]}".lstrip("-")

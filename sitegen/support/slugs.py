"""The names that stand for titles and texts in URLs and on disk. Stored files hold these."""

import hashlib
import re
import unicodedata

_ORDINARY = re.compile(r"[a-z0-9 _.,:;!?&()\[\]–—-]{1,80}")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


def short_hash(*parts: object) -> str:
    """Return twelve characters that stand for the parts. They must never change."""
    joined = "\0".join(["" if part is None else str(part) for part in parts])
    return hashlib.sha256(joined.encode(errors="backslashreplace")).hexdigest()[:12]


def fold(text: str) -> str:
    """Return text without the differences that do not make it another title, name or review."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def slugify(name: str) -> str:
    """Return a name in ASCII. If that loses more than accents and punctuation, it gains a hash."""
    letters = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFD", name.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", letters))
    if slug and _ORDINARY.fullmatch(letters) and not _RESERVED_ON_WINDOWS.fullmatch(slug):
        return slug
    return f"{slug[:60].rstrip('-')}-{short_hash(fold(name))[:8]}".lstrip("-")

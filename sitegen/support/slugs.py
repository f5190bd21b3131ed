"""Slugs and short hashes for URLs and file names. Sites store them, so they must not change."""

import hashlib
import re
import unicodedata

from sitegen.support.accents import without_accents

_ORDINARY = re.compile(r"[a-z0-9 _.,:;!?&()\[\]–—-]{1,80}")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def short_hash(*parts: object) -> str:
    """Return twelve hexadecimal digits of the SHA-256 hash of the parts."""
    joined = "\0".join(["" if part is None else str(part) for part in parts])
    return hashlib.sha256(joined.encode(errors="backslashreplace")).hexdigest()[:12]


def fold(text: str) -> str:
    """Normalise case, spacing, apostrophes and Unicode form, so that texts can be compared."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())


def slugify(name: str) -> str:
    """Turn a name into lower-case ASCII for a URL: "Dune (1984)" gives "dune-1984".

    If more than accents and common punctuation would be lost, a hash of the name is added.
    """
    letters = re.sub("['’]", "", without_accents(name.casefold()))
    slug = "-".join(re.findall("[a-z0-9]+", letters))
    if slug and _ORDINARY.fullmatch(letters) and not _RESERVED_ON_WINDOWS.fullmatch(slug):
        return slug
    return f"{slug[:60].rstrip('-')}-{short_hash(fold(name))[:8]}".lstrip("-")

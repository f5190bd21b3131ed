"""Names for content. Everything cached is keyed by what it was made from, never by a time."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version

import msgspec

from sitegen.support.resources import PACKAGE

_LIBRARIES = ("beautifulsoup4", "nltk", "numpy", "openpyxl", "regex")


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def key_of(*inputs: object) -> str:
    return digest(msgspec.msgpack.encode(inputs))


@cache
def code_digest() -> str:
    """Of our code, our models, and the libraries whose version could change a result."""
    files = [*PACKAGE.rglob("*.py"), *(PACKAGE / "data").glob("*.*")]
    return key_of(sorted(digest(file.read_bytes()) for file in files), [*map(version, _LIBRARIES)])

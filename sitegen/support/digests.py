"""Hashes for cache keys. A result is cached under the hash of everything it was made from."""

import sys
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from operator import attrgetter
from pathlib import Path

import msgspec

from sitegen.support.resources import DATA, PACKAGE

_ANALYSIS_CODE = (
    *("analysis.py", "verdicts.py", "model.py"),
    *(f"{folder}/**/*.py" for folder in ("text", "methods", "opinions", "datasets", "support")),
)
_ANALYSIS_LIBRARIES = {
    *("nltk", "numpy", "onnxruntime", "regex", "scikit_learn", "scipy", "tokenizers"),
    *("torch", "transformers"),
}
# These parts of data/ are not models. The aspects' words are added to a key after they are parsed.
_NOT_MODELS = ("*.toml", "results.json", "starter")
_ENCODER = msgspec.msgpack.Encoder(enc_hook=attrgetter("key"))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def key_of(*inputs: object) -> str:
    """Return one hash of all the inputs, for use as a cache key.

    An input that msgspec cannot encode must have a `key` attribute, which is hashed instead.
    """
    return digest(_ENCODER.encode(inputs))


@cache
def analysis_digest() -> str:
    """Return a hash of the code, models and library versions that analyse a review's text."""
    code = [file for pattern in _ANALYSIS_CODE for file in PACKAGE.glob(pattern)]
    models = [path for path in DATA.iterdir() if not any(map(path.match, _NOT_MODELS))]
    data = [file for path in models for file in (path, *path.rglob("*")) if file.is_file()]
    libraries = [name for name in _installed() if name.partition("-")[0] in _ANALYSIS_LIBRARIES]
    return key_of(_digests([*code, *data]), libraries)


@cache
def code_digest() -> str:
    """Return a hash of all our code and models, and of every installed library's version."""
    return key_of(analysis_digest(), _digests(PACKAGE.rglob("*.py")), _installed())


def _digests(files: Iterable[Path]) -> list[str]:
    return sorted(digest(file.read_bytes()) for file in files)


@cache
def _installed() -> list[str]:
    """List the installed packages by their folder names, such as "numpy-2.1.0.dist-info".

    This is much faster than asking importlib.metadata for their versions.
    """
    return sorted({info.name.lower() for path in sys.path for info in Path(path).glob("*-info")})

"""Digests for cache keys. A cached result's key is the digest of everything it was made from."""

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
    """Return the digest of plain data and records. For any other object, its `key` is used."""
    return digest(_ENCODER.encode(inputs))


@cache
def analysis_digest() -> str:
    """The digest of the code, shipped models and libraries that turn a text into verdicts."""
    code = [file for pattern in _ANALYSIS_CODE for file in PACKAGE.glob(pattern)]
    models = [path for path in DATA.iterdir() if not any(map(path.match, _NOT_MODELS))]
    data = [file for path in models for file in (path, *path.rglob("*")) if file.is_file()]
    libraries = [name for name in _installed() if name.partition("-")[0] in _ANALYSIS_LIBRARIES]
    return key_of(_digests([*code, *data]), libraries)


@cache
def code_digest() -> str:
    """The digest of all our code and models, and of every installed library's version."""
    return key_of(analysis_digest(), _digests(PACKAGE.rglob("*.py")), _installed())


def _digests(files: Iterable[Path]) -> list[str]:
    return sorted(digest(file.read_bytes()) for file in files)


@cache
def _installed() -> list[str]:
    """List the installed packages by folder, as in "numpy-2.1.0.dist-info". Metadata is slower."""
    return sorted({info.name.lower() for path in sys.path for info in Path(path).glob("*-info")})

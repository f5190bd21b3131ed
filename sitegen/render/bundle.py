"""The unit of rendering, and of skipping it."""

from collections.abc import Callable
from typing import NamedTuple

Files = dict[str, bytes]  # by POSIX path in the output


class Bundle(NamedTuple):
    """Files that are made together."""

    source: str  # unique; names the files in errors
    inputs: object  # msgspec-encodable; with Theme.digest, it settles every byte
    render: Callable[[], Files]

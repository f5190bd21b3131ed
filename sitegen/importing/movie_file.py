"""Edit a film's movie.toml, for both `sitegen import` and `sitegen enrich`."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array

from sitegen.sources.decoding import decode
from sitegen.sources.folders import MOVIE_FILE
from sitegen.sources.movies import MovieFile
from sitegen.sources.privacy import names_private_things

CREDITS = ("director", "cast", "genres", "tags", "imdb_id")  # the keys that import may fill in


def is_private_folder(facts: MovieFile, folder: str) -> bool:
    """Whether a folder in reviews/ is hidden from the site because of a name such as "trash".

    A folder whose movie.toml gives a title is a real film, and is not hidden.
    """
    return not facts.title and names_private_things(folder)


def movie_file_among(names: Iterable[str]) -> str:
    """Return the name of a folder's movie.toml, which may be spelled with capital letters."""
    return next((name for name in names if name.lower() == MOVIE_FILE), MOVIE_FILE)


def with_keys(data: bytes, values: Mapping[str, Any], file: str) -> bytes:
    """Return a TOML file with these keys set, or removed if None. Comments and line ends stay."""
    document = tomlkit.parse(decode(data, file).replace("\N{NO-BREAK SPACE}", " "))
    spelling = {key.lower(): key for key in document}
    for key, value in ((spelling.get(key, key), value) for key, value in values.items()):
        old = document.get(key)
        if value is None:
            document.pop(key, None)
        elif isinstance(old, Array) and "#" in old.as_string():
            # Editing the list in place keeps the comments between its brackets.
            for item in [item for item in old if item not in value]:
                old.remove(item)
            old.extend(item for item in value if item not in old)
        else:
            document[key] = value
    return document.as_string().replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()

"""Turn the language that a review declares into an ISO 639 code."""

import re
from functools import cache, lru_cache

from sitegen.sources.columns import normal
from sitegen.support.languages import in_all_languages

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", re.I)  # as in "es" and "pt_BR"
_UNDETERMINED = {"und", "mul", "zxx", "unk", "xx"}


@lru_cache(256)
def language_code(written: str) -> str | None:
    """Return "es" for "es-MX", "Spanish", "español" or "Spanish (Mexico)". None if unknown."""
    tag = _TAG.fullmatch(written)
    name = normal(tag[1] if tag else written.partition("(")[0])
    return _codes().get(name) or (name if tag and name not in _UNDETERMINED else None)


@cache
def _codes() -> dict[str, str]:
    return {
        normal(name): code
        for file in in_all_languages("language_names")
        for code, names in file.items()
        for name in names
    }

"""Turn the language that a review declares into an ISO 639 code."""

import re
from functools import cache, lru_cache

from sitegen.sources.columns import normal
from sitegen.support.languages import ENGLISH, LANGUAGES, language_data

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", re.I)  # as in "es" and "pt_BR"
_UNDETERMINED = {"und", "mul", "zxx", "unk", "xx"}


@lru_cache(256)
def language_code(written: str) -> str | None:
    """Return "es" for "es-MX", "Spanish", "español" or "Spanish (Mexico)". None if unknown."""
    if tag := _TAG.fullmatch(written):
        code = tag[1].lower()
        return None if code in _UNDETERMINED else _other_names().get(code, code)
    name, codes = normal(written.partition("(")[0]), _codes()
    if name in codes:
        return codes[name]
    # One of several words may name the language, as in "Português do Brasil".
    named = {codes[word] for word in map(normal, written.split()) if word in codes}
    return named.pop() if len(named) == 1 else None


@cache
def _codes() -> dict[str, str]:
    """Map the name of every language, in each of the six that sitegen reads, to its code."""
    from babel import Locale

    names = [item for language in LANGUAGES for item in Locale(language).languages.items()]
    # A two-letter code wins where two languages have one name.
    names.sort(key=lambda item: -len(item[0]))
    codes = {normal(name): code.partition("_")[0] for code, name in names}
    return {n: code for n, code in codes.items() if code not in _UNDETERMINED} | _other_names()


@cache
def _other_names() -> dict[str, str]:
    listed = language_data(ENGLISH, "language_names")
    return {normal(name): code for code, names in listed.items() for name in names}

"""The languages that sitegen reads, and each one's words.

A language is a folder of `data/languages/`, with one TOML file for each topic.
"""

import tomllib
from functools import cache
from typing import Any

from sitegen.support.resources import DATA

ENGLISH = "en"
LANGUAGE_NAMES = {
    ENGLISH: "English",
    "es": "Spanish",
    "fr": "French",
    "pt": "Portuguese",
    "de": "German",
    "it": "Italian",
}
LANGUAGES = tuple(LANGUAGE_NAMES)  # The network knows a language by its place here.


@cache
def language_data(language: str, topic: str) -> dict[str, Any]:
    """Read a language's file on one topic, such as "grammar". The result is shared: do not edit."""
    return tomllib.loads((DATA / "languages" / language / f"{topic}.toml").read_text("utf-8"))


def in_all_languages(topic: str) -> list[dict[str, Any]]:
    """Read the file on one topic, such as "dates", for each language. English comes first."""
    return [language_data(language, topic) for language in LANGUAGES]

"""Sentence boundaries: NLTK's Punkt, with the habits of people who type reviews."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from sitegen.resources import DATA

LONGEST_SENTENCE = 150  # tokens; unpunctuated text is cut here, so that work stays linear
_ENDING = re.compile(r"""[.!?…।。！？]+["'”’)\]]*|\n[ \t\r]*(?:\n|(?=[-*•>] |[A-Z]\w*:))""")
_WEB_ENDINGS = {"com", "org", "net"}


def split_sentences(text: str, tokens: list[str], starts: list[int]) -> list[tuple[int, int]]:
    """The first token of each sentence, and the token after its last."""
    breaks = {0, len(tokens)}
    for ending in _ENDING.finditer(text):
        stop, following = bisect_left(starts, ending.start()), bisect_left(starts, ending.end())
        if not 0 < following < len(tokens):
            continue
        if ending[0][0] == "\n":
            breaks.add(following)
        elif stop < following and starts[stop] == ending.start():
            spaced = starts[following] > ending.end()
            after = tokens[following] + "." * (tokens[following + 1 : following + 2] == ["."])
            if _ends_sentence(tokens[stop - 1], ending[0], after, spaced):
                breaks.add(following)
    edges = sorted(breaks)
    return [
        (first, min(first + LONGEST_SENTENCE, end))
        for start, end in pairwise(edges)
        for first in range(start, end, LONGEST_SENTENCE)
    ]


def _ends_sentence(before: str, ending: str, after: str, spaced: bool) -> bool:
    if after[0] in ",;:" or (not spaced and after.rstrip(".") in _WEB_ENDINGS):
        return False
    if ending.startswith(("..", "…")) or (ending[0] != "." and ending[-1] in "\"'”’)]"):
        return after[0].isupper()
    if ending[0] != ".":
        return True
    if len(before) == 1 and len(after) == 2 and (before + after).isupper() and after[1] == ".":
        return False  # "A. R. Rahman"
    # Punkt always breaks after an ordinary word, so it is asked only about the others.
    ordinary = len(before) > 1 and not before[0].isdigit() and before.lower() not in _doubtful()
    return ordinary or _punkt_breaks(f"{before}. {after}")


@lru_cache(maxsize=10_000)
def _punkt_breaks(context: str) -> bool:
    return bool(_punkt().text_contains_sentbreak(context))


@cache
def _parameters() -> dict[str, Any]:
    parameters: dict[str, Any] = json.loads((DATA / "punkt.json").read_bytes())
    return parameters


@cache
def _doubtful() -> set[str]:
    parameters = _parameters()
    return {*parameters["abbreviations"], *(first for first, _ in parameters["collocations"])}


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    stored, parameters = _parameters(), PunktParameters()
    parameters.abbrev_types = set(stored["abbreviations"])
    parameters.collocations = set(map(tuple, stored["collocations"]))
    parameters.sent_starters = set(stored["starters"])
    parameters.ortho_context = defaultdict(int, stored["orthography"])
    return PunktSentenceTokenizer(parameters)

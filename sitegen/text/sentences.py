"""Split a text into sentences. Punkt decides at full stops, and our own rules at other marks."""

import re
from bisect import bisect_left
from itertools import pairwise

from sitegen.model import Span
from sitegen.text.punkt import is_sentence_break

LONGEST_SENTENCE = 150  # tokens; unpunctuated text is cut here, so that work stays linear
_ENDING = re.compile(
    r"""[.!?…।。！？]+(?:["'”’)\]]|\s?[»«“](?=\s|$))*|\n[ \t\r]*(?:\n|(?=[-*•>] |[A-Z]\w*:))"""
)
_WEB_ENDINGS = {"com", "org", "net"}


def split_sentences(text: str, tokens: list[str], starts: list[int], language: str) -> list[Span]:
    """Return, for each sentence, the number of its first token and of the token after its last."""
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
            if _ends_sentence(tokens[stop - 1], ending[0], after, spaced, language):
                breaks.add(following)
    edges = sorted(breaks)
    return [
        (first, min(first + LONGEST_SENTENCE, end))
        for start, end in pairwise(edges)
        for first in range(start, end, LONGEST_SENTENCE)
    ]


def _ends_sentence(before: str, ending: str, after: str, spaced: bool, language: str) -> bool:
    if after[0] in ",;:" or (not spaced and after.rstrip(".") in _WEB_ENDINGS):
        return False
    if ending.startswith(("..", "…")) or (ending[0] != "." and ending[-1] in "\"'”’)]»«“"):
        return after[0].isupper() or after[0] in "¿¡"
    if ending[0] != ".":
        return True
    if len(before) == 1 and len(after) == 2 and (before + after).isupper() and after[1] == ".":
        return False  # "A. R. Rahman"
    return is_sentence_break(before, after, language)

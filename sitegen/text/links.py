"""The words and marks at which one clause of a sentence may end and the next begin."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from sitegen.text.document import Document, positions


class Link(IntEnum):
    PAUSE = 1
    AND = 2
    CONTRAST = 3
    FIRM = 4  # nothing joins across it


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONCESSIONS = words("although though while whilst whereas despite")
PREPOSITIONS = words("in with by for to on from without over that when as")
_LINKS = (
    dict.fromkeys(words(", : -- - ( ) ... .. because"), Link.PAUSE)
    | dict.fromkeys(words("and & or nor plus"), Link.AND)
    | dict.fromkeys(CONCESSIONS | words("but yet however"), Link.CONTRAST)
    | dict.fromkeys(words("; . ! ? except"), Link.FIRM)
)
_RESCUES = words("save saves saved redeem redeems redeemed rescue rescues salvage overcome hide")
_RESCUES |= words("compensate compensates offset elevate elevates mask disguise")
_SPOILS = words("ruined undermined marred hampered undone sunk spoiled betrayed wasted down")
_MAKE = words("make makes made")
_NOT = words("not n't never fail fails failed")
_LEAD_INS = _NOT | words("can ca could does do did will wo to enough quite even is are was were")
_CANDIDATES = _LINKS.keys() | _RESCUES | _SPOILS | _MAKE
_MODIFIER_TAGS = words("JJ JJR JJS RB RBR VBN VBG")


def find_links(document: Document, first: int, end: int) -> Iterator[tuple[int, int, Link]]:
    """The runs of tokens between links, each with the strongest link before it."""
    text = document.words
    start, link = first, Link.FIRM
    for at in positions(_CANDIDATES, text[first:end], first):
        if text[at] in _LINKS:
            if _is_idiom(document, first, at, end):
                continue
            stop, resume, found = at, at + 1, _LINKS[text[at]]
        elif turn := _turning_verb(text, start, at, end):
            stop = resume = turn
            found = Link.FIRM
        else:
            continue
        if stop > start:
            yield start, stop, link
            link = found
        start, link = max(start, resume), max(link, found)
    if end > start:
        yield start, end, link


def _is_idiom(document: Document, first: int, at: int, end: int) -> bool:
    word, before = document.words[at], document.words[first:at]
    if word == "but":
        doubled = {("not", "only"), ("not", "just")} & set(pairwise(before))
        if doubled or (before and before[-1] in ("nothing", "anything", "all", "help")):
            return True
    if word == "." and at + 1 < end and document.words[at + 1].isalpha():
        return True  # within a sentence, so after "Mr" or an initial
    if word == "because" and document.words[at + 1 : at + 2] == ["of"]:
        return True
    if word in ("yet", "while") and before and before[-1] in ("a", "not", "n't", "best", "worst"):
        return True
    return _LINKS[word] is not Link.FIRM and _joins_adjectives(document, first, at, end)


def _joins_adjectives(document: Document, first: int, at: int, end: int) -> bool:
    """Whether the link is inside a noun phrase, as in "a slow but lovely story"."""
    tags = document.tags
    before = at - 1 - (document.words[at - 1] == ",")
    after = at + 1 + (document.words[at + 1 : at + 2] in (["and"], ["but"]))
    if before < first or after >= end or tags[before] != "JJ" or tags[after] not in _MODIFIER_TAGS:
        return False
    while at > first and (tags[at - 1] in _MODIFIER_TAGS or document.words[at - 1] == ","):
        at -= 1
    return at == first or tags[at - 1] in ("DT", "PRP$", "POS", "IN")


def _turning_verb(text: list[str], start: int, at: int, end: int) -> int | None:
    """Where to cut around a verb that sets two things against each other.

    The verb goes with the side that it judges: "the cast | cannot save the script", "the songs
    redeem | a dull plot", "a good idea | ruined by the editing".
    """
    following = text[at + 1 : min(at + 3, end)]
    lead_in = at - (text[at] == "down")
    while lead_in > start and text[lead_in - 1] in _LEAD_INS:
        lead_in -= 1
    if not following or lead_in <= start:
        return None
    if text[at] in _SPOILS:
        by = following[0] == "by" or (text[at] == "wasted" and following[0] in ("on", "in"))
        return lead_in if by and not {"film", "movie", "it"} & set(text[start:lead_in]) else None
    if text[at] in _MAKE and following != ["up", "for"]:
        return None
    if following[0] == "by" or not _NOT.isdisjoint(text[lead_in:at]):
        return lead_in
    return at + 3 if text[at] in _MAKE else at + 1

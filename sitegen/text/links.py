"""The words and marks at which one clause of a sentence may end and the next begin."""

from enum import IntEnum
from functools import cache
from itertools import pairwise

from sitegen.support.languages import ENGLISH, language_data
from sitegen.text.document import Document
from sitegen.text.grammar import grammar_of, without_accents


class Link(IntEnum):
    PAUSE = 1
    AND = 2
    CONTRAST = 3
    FIRM = 4  # nothing joins across it


PAUSE, AND, CONTRAST, FIRM = Link
Run = tuple[int, int, Link]  # of tokens, with the strongest link before it

_MARKS = dict.fromkeys([",", ":", "--", "-", "(", ")", "...", ".."], PAUSE)
_MARKS |= dict.fromkeys(";.!?", FIRM)
_MODIFIER_TAGS = frozenset({"JJ", "JJR", "JJS", "RB", "RBR", "VBN", "VBG"})
_VERBS = language_data(ENGLISH, "turning_verbs")
_RESCUES, _SPOILS, _MAKE = (frozenset(_VERBS[key]) for key in ("rescue", "spoil", "make_up_for"))
_NOT = grammar_of(ENGLISH).negations | frozenset(_VERBS["fail"])
_LEAD_INS = _NOT | frozenset(_VERBS["lead_in"])


def runs_between_links(document: Document, first: int, end: int) -> list[Run]:
    """Split a sentence at every punctuation mark or word that may join two clauses.

    Return each piece's start and end, and the kind of separator that comes before the piece.
    """
    text, links, runs = document.words, _links(document.language), []
    start, link = first, FIRM
    for at in [at for at in range(first, end) if text[at] in links]:
        if found := links[text[at]]:
            if _is_idiom(document, first, at, end) or (
                found is not FIRM and _joins_adjectives(document, first, at, end)
            ):
                continue
            stop, resume = at, at + 1
        elif turn := _turning_verb(text, start, at, end):
            stop = resume = turn
            found = FIRM
        else:
            continue
        if stop > start:
            runs.append((start, stop, link))
        if stop > start or found > link:
            link = found
        if resume > start:
            start = resume
    return [*runs, (start, end, link)] if end > start else runs


@cache
def _links(language: str) -> dict[str, Link | None]:
    """Map each word or mark that can join two clauses to how strongly it separates them.

    None stands for a verb such as "saves", which separates clauses only in some sentences.
    """
    grammar = grammar_of(language)
    links: dict[str, Link | None] = {**_MARKS}
    if language == ENGLISH:
        links |= dict.fromkeys(_RESCUES | _SPOILS | _MAKE)
    links |= dict.fromkeys(grammar.causes, PAUSE) | dict.fromkeys(grammar.conjunctions, AND)
    links |= dict.fromkeys(grammar.concessions | grammar.contrasts, CONTRAST)
    links |= dict.fromkeys(grammar.exceptions, FIRM)
    return {without_accents(word): link for word, link in links.items()} | links


def _is_idiom(document: Document, first: int, at: int, end: int) -> bool:
    """Whether a linking word is part of a set phrase, as in "nothing but", and so links nothing."""
    text = document.words
    match text[at]:
        case ".":  # within a sentence, so after "Mr" or an initial
            return at + 1 < end and text[at + 1].isalpha()
        case "because":
            return text[at + 1 : at + 2] == ["of"]
        case "but" if at > first:
            doubled = {("not", "only"), ("not", "just")} & set(pairwise(text[first:at]))
            return bool(doubled) or text[at - 1] in ("nothing", "anything", "all", "help")
        case "yet" | "while" if at > first:
            return text[at - 1] in ("a", "not", "n't", "best", "worst")
    return False


def _joins_adjectives(document: Document, first: int, at: int, end: int) -> bool:
    """Whether the comma or conjunction at `at` joins two adjectives: "a slow but lovely story"."""
    text, tags = document.words, document.tags
    before = at - 1 - (text[at - 1] == ",")
    if before < first or tags[before] != "JJ":
        return False
    after = at + 1 + (text[at + 1 : at + 2] in (["and"], ["but"]))
    if after >= end or tags[after] not in _MODIFIER_TAGS:
        return False
    while at > first and (tags[at - 1] in _MODIFIER_TAGS or text[at - 1] == ","):
        at -= 1
    return at == first or tags[at - 1] in ("DT", "PRP$", "POS", "IN")


def _turning_verb(text: list[str], start: int, at: int, end: int) -> int | None:
    """Return the index at which to split a sentence at a verb such as "save" or "ruin", or None.

    Such a verb contrasts two things, and stays with the one that it judges: "the cast | cannot save
    the script", "the songs redeem | a dull plot", "a good idea | ruined by the editing".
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

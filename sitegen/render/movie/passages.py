"""Find the stretches of a review that still say the same when they are quoted alone."""

import re
from collections.abc import Iterable

from msgspec import Struct, structs

from sitegen.model import Mention, Span

_REACH = 1000  # characters searched for a sentence's edge: more than any excerpt may hold
_ABBREVIATION = r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|Jr|vs))(?<!\bMrs)"
_SENTENCE_END = re.compile(  # Some type no space after a full stop.
    rf"(?:{_ABBREVIATION}(?<!\.)\.(?!\.)|[!?।。]+)[\"'”’)]*(?:\s+|(?=[A-Z][a-z])|(?<=。))|\n+"
)
# A comma or a dash may fall inside a list or a subject, so a new clause must be seen to begin.
_SUBJECT = r"(?:I|it|he|she|they|we|you|this|there|the \w+(?: \w+)? (?:is|are|was|were))\b"
_BUT = r"(?<!thing)(?<!\ball)(?<!help),?\s+(?=but\b)"  # not as in "nothing but"
_PAUSE = re.compile(  # The opening lookahead only saves trying the rest inside words.
    rf"(?=\W)(?:;\s+|{_BUT}|(?:[,:]|\s[-–]|\s?—|--|\.\.+|…)\s*(?=(?:and |so )?{_SUBJECT}))", re.I
)
_TAKES_BACK = re.compile(r"\b(?:but|yet|(?:al)?though|however|except|unless|until|not)\b", re.I)
# What follows one of these may be denied, wished for or someone else's view.
_GOVERNS = re.compile(
    r"\b(?:no|not|never|neither|nor|none|nothing|without|hardly|cannot|lack\w*|\w+n['’]t|dont|didnt"
    r"|if|wish\w*|hop(?:e[ds]?|ing)|expect\w*|want\w*|would|could|should|suppos\w+|thought"
    r"|sa(?:ys?|id)|claim\w*|told|heard)\b",
    re.I,
)


class Passage(Struct, frozen=True, order=True):
    start: int
    end: int
    cut_before: bool = False  # It begins inside a sentence.
    cut_after: bool = False

    @property
    def is_fragment(self) -> bool:
        return self.cut_before or self.cut_after

    def with_ellipses(self, words: str) -> str:
        return "…\xa0" * self.cut_before + words + "\xa0…" * self.cut_after


def merged(passages: Iterable[Passage]) -> list[Passage]:
    """Put passages in order, and join those that overlap or have only a space between them."""
    joined: list[Passage] = []
    for passage in sorted(passages):
        if not joined or passage.start > joined[-1].end + 1:
            joined.append(passage)
        elif passage.end > joined[-1].end:
            joined[-1] = structs.replace(joined[-1], end=passage.end, cut_after=passage.cut_after)
    return joined


def sentence_at(text: str, position: int) -> Span:
    start = max(0, position - _REACH)
    for gap in _SENTENCE_END.finditer(text, start, position + 2):
        start = gap.end() if gap.end() <= position else start
    end = _SENTENCE_END.search(text, position, position + _REACH)
    return start, end.start() + len(end[0].rstrip()) if end else min(position + _REACH, len(text))


def clause_of(text: str, mention: Mention) -> Passage:
    """The least of a sentence that holds an opinion with all of its deciding words."""
    cues = [cue for verdict in mention.verdicts.values() for cue in verdict.cues]
    if not cues:
        return Passage(*mention.sentence)
    start, end = mention.clause
    span = min(start, *(cue.start for cue in cues)), max(end, *(cue.end for cue in cues))
    return clause_around(text, span, mention.sentence)


def clause_around(text: str, span: Span, sentence: Span) -> Passage:
    """Widen a span to the pauses around it, then to any negation before or contrast after."""
    (start, end), (first, last) = span, sentence
    if "?" in text[end - 1 : last]:
        return Passage(first, last)
    pauses = [pause.span() for pause in _PAUSE.finditer(text, first, last)]

    def opening(position: int) -> int:
        return max((after for _, after in pauses if after <= position), default=first)

    start = opening(start)
    if not text.startswith("but ", start) and (governing := _GOVERNS.search(text, first, start)):
        start = opening(governing.start())
    for contrast in _TAKES_BACK.finditer(text, end, last):
        end = contrast.end()
    end = min(
        (before for before, after in pauses if end <= after < last and before > start), default=last
    )
    return Passage(start, end, start > first, end < last)

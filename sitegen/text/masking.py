"""Blank out what is no evidence of the reviewer's opinion, keeping every offset."""

import re

_NUMBER = r"\d{1,3}(?:[.,]\d\d?|½| ?1/2)?"
_SPELLED = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
_AMOUNT = rf"(?:{_NUMBER}|(?:{_SPELLED})(?: and a half)?|half a|\*{{1,10}}(?:½| ?1/2)?)"
_SCALE = r"(?:100|10|20|4|5|four|five|ten|\*{4,10})(?![\w/]|[.,]\d)"
_FRACTION = rf"{_AMOUNT}(?:[ -]?stars?)? ?(?:/|out of|outta) ?(?:a possible )?{_SCALE}(?: stars)?"
_GRADE = r"(?-i:[A-F](?:[+−-]|(?! [a-z])))"
_GIVEN = r"(?:give|gave|rated?) (?:it|this(?: \w+)?) (?:an? )?"
_NAMED = r"(?:(?:my|final|overall) )?(?:rating|grade|score|vote|verdict)"
_RATING = (
    rf"(?:{_NAMED} ?[:=-]? ?(?:is )?)?(?:{_FRACTION}|(?<!the ){_AMOUNT}[ -]?stars?(?![\w-]))"
    rf"|{_NAMED} ?[:=-] ?(?:{_NUMBER} ?%?|{_GRADE}|\*+)(?!\w)"
    rf"|{_GIVEN}(?:{_FRACTION}|{_NUMBER}|{_GRADE})(?! ?\w)"
    r"|(?-i:[A-D][+−-])(?=[.!]?\s*$)"
)
_STARS = r"[★☆⭐][★☆⭐½\uFE0F]*"
_NON_EVIDENCE = re.compile(rf"^> .*|https?://\S+|{_STARS}|(?<![\w/*])(?:{_RATING})", re.I | re.M)
# The full pattern is slow, so it is tried only around these.
_HINT = re.compile(
    r"[/★☆⭐:=+−]|> |out of|outta|stars?\b|(?:give|gave|rated?) (?:it|this)|-(?![a-z])"
)
_REACH = 40  # characters: the longest rating


def mask_non_evidence(text: str) -> str:
    """Replace block quotes, links and written ratings ("8/10", "Grade: B") with spaces."""
    pieces, kept = [], 0
    # The dotted İ is the one letter whose lower case is longer, which would shift the offsets.
    for hint in _HINT.finditer(text.replace("İ", "i").lower()):
        if hint.start() < kept:
            continue
        window = max(kept, hint.start() - _REACH), hint.end() + _REACH
        nearby = (m for m in _NON_EVIDENCE.finditer(text, *window) if m.end() > hint.start())
        found = next(nearby, None)
        if found and found.start() <= hint.start():
            whole = _NON_EVIDENCE.match(text, found.start()) or found
            pieces += [text[kept : whole.start()], " " * len(whole[0])]
            kept = whole.end()
    return "".join([*pieces, text[kept:]])

"""Blank out what is no evidence of the reviewer's opinion, keeping every offset."""

import re

_NUMBER = r"\d{1,3}(?:[.,]\d\d?|½| ?1/2)?"
_SPELLED = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
_AMOUNT = rf"(?:{_NUMBER}|(?:{_SPELLED})(?: and a half)?|half a|\*{{1,10}}(?:½| ?1/2)?)"
_SCALE = r"(?:100|10|20|4|5|four|five|ten|\*{4,10})(?![\w/]|[.,]\d)"
_FRACTION = rf"{_AMOUNT}(?:[ -]?stars?)? ?(?:/|out of|outta) ?(?:a possible )?{_SCALE}(?: stars)?"
_GRADE = r"(?-i:[A-F](?:[+−-]|(?! [a-z])))"
_STARS_GIVEN = rf"{_AMOUNT}[ -]?stars?(?![\w-])"
# Without a scale, stars are a rating only on their own: "its two stars are fine" is about actors.
_STARS_ALONE = rf"(?<!the )(?<!its )(?<!['’]s )(?<!se ){_STARS_GIVEN}(?! (?-i:(?!for |from )[a-z]))"
_GIVEN = r"(?:give|gave|rated?) (?:it|this(?: \w+)?) (?:an? )?"
_NAMED = r"(?:(?:my|final|overall) )?(?:rating|grade|score|vote|verdict)"
_RATING = (
    rf"(?:{_NAMED} ?[:=-]? ?(?:is )?)?(?:{_FRACTION}|{_STARS_ALONE})"
    rf"|{_GIVEN}(?:{_FRACTION}|{_STARS_GIVEN})"
    rf"|{_NAMED} ?[:=-] ?(?:{_NUMBER} ?%?|{_GRADE}|\*+)(?!\w)"
    rf"|{_GIVEN}(?:{_NUMBER}|{_GRADE})(?! ?\w)"
    r"|(?-i:[A-D][+−-])(?=[.!]?\s*$)"
)
_STARS = r"[★☆⭐][★☆⭐½\uFE0F]*"
_NON_EVIDENCE = re.compile(rf"^> .*|https?://\S+|{_STARS}|(?<![\w/*])(?:{_RATING})", re.I | re.M)
# The full pattern is slow, so it is tried only around these. Each on its own is found at once.
_HINTS = [
    re.compile(hint)
    for hint in (
        *(
            "/",
            "> ",
            "[★☆⭐]",
            r"out(?: of|ta) (?:\d|\*|a p|f|te)",
            r"stars?\b",
            r"[-+−](?=[.!]?\s*(?:\n|$))",
        ),
        *("rat(?:ing|ed?) ?[:=it-]", "grade", "score ?[:=-]", "vote", "verdict", "ve (?:it|this)"),
    )
]
_REACH = 40  # characters: the longest rating


def mask_non_evidence(text: str) -> str:
    """Replace block quotes, links and written ratings ("8/10", "Grade: B") with spaces."""
    lower = text.replace("İ", "i").lower()  # İ alone would grow, and shift the offsets
    pieces, kept = [], 0
    for hint in sorted(match.start() for pattern in _HINTS for match in pattern.finditer(lower)):
        if hint < kept:
            continue
        window = max(kept, hint - _REACH), hint + _REACH
        found = next((m for m in _NON_EVIDENCE.finditer(text, *window) if m.end() > hint), None)
        if found and found.start() <= hint:
            whole = _NON_EVIDENCE.match(text, found.start()) or found
            pieces += [text[kept : whole.start()], " " * len(whole[0])]
            kept = whole.end()
    return "".join([*pieces, text[kept:]])

"""Whether a review warns its readers of spoilers."""

import re

_OPENING = 200  # characters
_REACH = 60  # characters either side of the word, within its clause
_WORD = re.compile(r"spoiler(?:s|y|ish|ific|warning|alert)?\b")
_CLAUSE_END = re.compile(r"[.!?;:,()\[\]\n*]| [-–—] | but ")
_TAG = re.compile(r"[<\[]!?spoilers?[>\]]|(?<!>)>![^\s\[][^<>\n]*!<")
_DOUBT = re.compile(r"\b(?:not sure|know (?:if|whether)|might not|may not|mind|want|like)\b")
_DENIAL = re.compile(
    r"(?:\b(?:no|non|not|never|without|zero|nothing|avoid\w*|free (?:of|from)|sans|cannot|dont)\b"
    r"|n['’]t\b|\bw/o\b)(?!-so)(?:\W+\w+){0,5}\W*$"
)
_DENIAL_AFTER = re.compile(r"[ -]?(?:free|less)\b|\W{1,3}(?:no|none|nope)\W*(?:[.!\n]|$)")
_WARNING_BEFORE = re.compile(
    r"\b(?:warn\w*|caution|beware|contain\w*|includ\w*|possibl\w+|potential|some|mild|minor|slight"
    r"|major|big|huge|heavy|few|here be|there(?:'s| are| will be| may be))(?:\W+\w+){0,3}\W*$"
)
_WARNING_AFTER = re.compile(
    r"\W*(?:alert|warning|ahead|below|follow\w*|(?:in)?coming|from here|herein|within|abound)\b"
)
_ABOUT_THE_REVIEW = re.compile(r"\b(?:this|i|my|review|comments?|following|here|you|beyond)\b")


def has_spoiler_tag(markup: str) -> bool:
    return ("poiler" in markup or "POILER" in markup or ">!" in markup) and bool(
        _TAG.search(markup.lower())
    )


def warns_of_spoilers(text: str) -> bool:
    """Whether the text has a warning such as "May contain spoilers", and not "No spoilers here"."""
    lower = text.lower()
    return "spoiler" in lower and any(_is_warning(lower, word) for word in _WORD.finditer(lower))


def _is_warning(text: str, word: re.Match[str]) -> bool:
    before = _CLAUSE_END.split(text[max(0, word.start() - _REACH) : word.start()])[-1]
    rest = text[word.end() : word.end() + _REACH]
    after = _CLAUSE_END.split(rest)[0]
    if _DENIAL_AFTER.match(rest) or (_DENIAL.search(before) and not _DOUBT.search(before)):
        return False
    stands_alone = not re.search(r"\w", before) or len(f"{before} {after}".split()) <= 2
    if stands_alone or _WARNING_BEFORE.search(before) or _WARNING_AFTER.match(after):
        return True
    return word.start() < _OPENING and bool(_ABOUT_THE_REVIEW.search(f"{before} {after}"))

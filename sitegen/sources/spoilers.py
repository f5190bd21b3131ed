"""Find a writer's warning of spoilers in a review's text or tags, in six languages."""

import re
from functools import cache
from typing import NamedTuple

from sitegen.support.languages import LANGUAGES, language_data

_OPENING = 200  # characters in which a looser mention of spoilers counts as a warning
_SAMPLE = 500  # characters by which a review's language is guessed
_REACH = 60  # characters that are read on each side of the word
# All six languages borrow the English word. It may start a compound, such as "Spoilerwarnung".
_WORD = re.compile(r"(?:\be)?sp[oó]iler(?:s|l?y|ish|ific)?")
_PUNCTUATION = re.compile(r"[.!?;:,()\[\]\n*¡¿]| [-–—] ")
_EMPHASISED = re.compile(r"(?:[*_]|<(?:b|i|em|strong)>)\W{0,3}spoilers?\W{0,3}(?:[*_]|</)", re.I)


class _Wording(NamedTuple):
    """One language's patterns for phrases such as "contains spoilers" and "no spoilers"."""

    common: frozenset[str]
    contrast: re.Pattern[str]
    denial_before: re.Pattern[str]
    denial_after: re.Pattern[str]
    doubt: re.Pattern[str]
    warning_before: re.Pattern[str]
    warning_after: re.Pattern[str]
    about_the_review: re.Pattern[str]


def is_spoiler_tag(tags: str) -> bool:
    """Whether a post's tags, separated by commas, include one such as "spoilers"."""
    return any(warns_of_spoilers(re.sub("[-_#]", " ", tag)) for tag in tags.split(","))


def warns_of_spoilers(text: str, markdown: str = "") -> bool:
    """Whether the text has a warning such as "May contain spoilers", and not "No spoilers here".

    `markdown` is the text with its formatting, since the word alone in bold is a warning too.
    """
    lower = text.lower()
    if "spoiler" not in lower and "spóiler" not in lower:
        return False
    if len(lower) != len(text):  # A few letters, such as İ, grow when they are lowered.
        text = lower
    lower = lower.replace("’", "'")
    is_emphasised = bool(_EMPHASISED.search(markdown))
    for word in _WORD.finditer(lower):
        around = text[max(0, word.start() - _REACH) : word.end() + _REACH]
        stands_out = is_emphasised or (text[slice(*word.span())].isupper() and not around.isupper())
        wordings = _likeliest_wordings(around.lower(), lower[:_SAMPLE])
        answers = [_is_warning(word, wording, stands_out) for wording in wordings]
        if any(answers) and False not in answers:
            return True
    return False


def _likeliest_wordings(nearby: str, opening: str) -> list[_Wording]:
    """Guess the language of the text near the word "spoiler", and return that language's patterns.

    The language whose common words appear most in `nearby` is chosen. In a tie, the start of the
    review decides, and if the tie remains, several are returned. The language matters because "no"
    is a negation in English and Spanish, but means "in the" in Portuguese.
    """
    samples = [set(re.findall(r"\w+", sample)) for sample in (nearby, opening)]
    counts = [
        ([len(words & wording.common) for words in samples], wording)
        for wording in map(_wording, LANGUAGES)
    ]
    most = max(count for count, _ in counts)
    return [wording for count, wording in counts if count == most]


def _is_warning(word: re.Match[str], wording: _Wording, stands_out: bool) -> bool | None:
    """Judge one use of "spoiler": True for a warning, False for "no spoilers", else None."""
    text = word.string
    before = _PUNCTUATION.split(text[max(0, word.start() - _REACH) : word.start()])[-1]
    before = wording.contrast.split(before)[-1]
    rest = text[word.end() : word.end() + _REACH]
    after = wording.contrast.split(_PUNCTUATION.split(rest)[0])[0]
    if wording.denial_after.match(rest):
        return False
    if wording.denial_before.search(before) and not wording.doubt.search(before):
        return False
    stands_alone = not re.search(r"\w", before) or len(f"{before} {after}".split()) <= 2
    is_announced = wording.warning_before.search(before) or wording.warning_after.match(after)
    is_early = word.start() < _OPENING and wording.about_the_review.search(f"{before} {after}")
    return bool(stands_out or stands_alone or is_announced or is_early) or None


@cache
def _wording(language: str) -> _Wording:
    data, grammar = language_data(language, "spoilers"), language_data(language, "grammar")
    negation = _any_of(grammar["negations"])
    answer = rf"\W{{1,3}}{negation}\W*(?:[.!\n]|$)"  # as in "Spoilers: none."
    denial = _any_of([*grammar["negations"], *data["avoiding"]])
    return _Wording(
        common=frozenset(data["common"]),
        contrast=re.compile(_any_of(data["contrasts"])),
        denial_before=re.compile(rf"{denial}(?!-so)(?:\W*\b\w++){{0,5}}\W*$"),
        denial_after=re.compile(rf"[ -]?(?:{'|'.join(data['free'])})\w{{0,2}}\b|{answer}"),
        doubt=re.compile(_any_of(data["doubts"])),
        warning_before=re.compile(rf"{_any_of(data['before'])}(?:\W*\b\w++){{0,3}}\W*$"),
        warning_after=re.compile(rf"\W*(?:{_any_of(data['after'])})"),
        about_the_review=re.compile(_any_of(data["about_the_review"])),
    )


def _any_of(phrases: list[str]) -> str:
    """Return a pattern for any of the phrases, as whole words. A final * stands for any ending."""
    patterns = []
    for phrase in phrases:
        start = "" if phrase == "n't" else r"\b"  # the one negation that ends another word
        end = r"\w*" if phrase.endswith("*") else "" if phrase.endswith("'") else r"\b"
        patterns.append(start + re.escape(phrase.removesuffix("*")) + end)
    return f"(?:{'|'.join(patterns)})"

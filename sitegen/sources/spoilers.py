"""Find a writer's warning of spoilers in a review's text or tags, in six languages.

A missed warning gives a film away, and a false one only costs a click. So any mention of spoilers
is a warning, unless it denies them or speaks of something else, such as a trailer.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from sitegen.support.accents import without_accents
from sitegen.support.languages import LANGUAGES, in_all_languages, language_data

_SAMPLE = 500  # characters by which a review's language is guessed
_REACH = 60  # characters that are read on each side of the word
_STEM = 5  # letters
# All six languages borrow the English word. It may be inside a compound, such as "Spoilerwarnung".
_BORROWED = r"sp(?:oil|oli)er(?:s|l?y|ish|ific)?"
_SENTENCE_END = re.compile(r"[.!?\n]")
_PUNCTUATION = re.compile(r"[.!?;:,()\[\]\n*¡¿]| [-–—] ")
_EMPHASISED = re.compile(r"(?:[*_]|<(?:b|i|em|strong)>)\W{0,3}spoilers?\W{0,3}(?:[*_]|</)", re.I)


class _Wording(NamedTuple):
    """One language's patterns. Its spoilers.toml says what the lists behind them mean."""

    common: frozenset[str]
    word: re.Pattern[str]
    new_clause: re.Pattern[str]
    denial_before: re.Pattern[str]
    denial_after: re.Pattern[str]
    free: re.Pattern[str]
    negation_before: re.Pattern[str]
    doubt: re.Pattern[str]
    alarm: re.Pattern[str]
    other_subject: re.Pattern[str]
    notice: re.Pattern[str]
    secret: re.Pattern[str]


def is_spoiler_tag(tags: str) -> bool:
    """Whether a post's tags, separated by commas, include one such as "spoilers"."""
    return any(warns_of_spoilers(re.sub("[-_#]", " ", tag)) for tag in tags.split(","))


def warns_of_spoilers(text: str, markdown: str = "") -> bool:
    """Whether the text has a warning such as "May contain spoilers", and not "No spoilers here".

    `markdown` is the text with its formatting, in which the word may stand out in bold.
    """
    plain = _plain(text)
    words = [w for stem, word in _words().items() if stem in plain for w in word.finditer(plain)]
    stands_out = bool(words and ("SPOILER" in text or _EMPHASISED.search(markdown)))
    for word in words:
        nearby = plain[max(0, word.start() - _REACH) : word.end() + _REACH]
        wordings = _likeliest_wordings(nearby, plain[:_SAMPLE])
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
    """Judge a word such as "spoiler": True for a warning, False for "no spoilers", else None."""
    earlier = word.string[max(0, word.start() - _REACH) : word.start()]
    later = word.string[word.end() : word.end() + _REACH]
    sentence = f"{_SENTENCE_END.split(earlier)[-1]} {_SENTENCE_END.split(later)[0]}"
    is_announced = wording.notice.search(sentence)
    if not (wording.word.fullmatch(word[0]) or (is_announced and wording.secret.search(sentence))):
        return None
    before = wording.new_clause.split(_PUNCTUATION.split(earlier)[-1])[-1]
    if wording.free.match(later):
        return bool(wording.negation_before.search(before))  # "not spoiler-free"
    if wording.alarm.search(sentence):
        return True
    if wording.denial_after.match(later):
        return False
    if wording.denial_before.search(before):
        return bool(wording.doubt.search(before))
    return bool(stands_out or is_announced or not wording.other_subject.search(before))


@cache
def _wording(language: str) -> _Wording:
    data, grammar = language_data(language, "spoilers"), language_data(language, "grammar")
    negation = _any_of(grammar["negations"])
    denial = _any_of(grammar["negations"] + data["avoiding"])
    links = grammar["contrasts"] + grammar["concessions"] + grammar["causes"]
    return _Wording(
        common=frozenset(map(_plain, data["common"])),
        word=re.compile(f"{_BORROWED}|{_any_of(data['words'])}"),
        new_clause=re.compile(_any_of(links)),
        denial_before=re.compile(rf"{denial}(?!-so)(?:\W*\b\w++){{0,5}}\W*$"),
        denial_after=re.compile(rf"\w?\W{{1,3}}{negation}\W*(?:[.!\n]|$)"),  # "Spoilers: none."
        free=re.compile(rf"[ -]?(?:{'|'.join(data['free'])})\w{{0,2}}\b"),
        negation_before=re.compile(rf"{negation}(?: \w+)? $"),
        doubt=re.compile(_any_of(data["doubts"])),
        alarm=re.compile(_any_of(data["alarms"])),
        other_subject=re.compile(_any_of(data["other_subjects"])),
        notice=re.compile(_any_of(data["notices"])),
        secret=re.compile(_any_of(data["secrets"])),
    )


@cache
def _words() -> dict[str, re.Pattern[str]]:
    """Return a pattern for each word for spoilers, under its stem, which is faster to look for."""
    listed = {w for data in in_all_languages("spoilers") for w in data["words"] + data["telling"]}
    by_stem = groupby(sorted(map(_plain, listed)), lambda word: word[:_STEM])
    patterns = {stem: _any_of(words) for stem, words in by_stem}
    patterns |= dict.fromkeys(["spoiler", "spolier"], _BORROWED)
    return {stem: re.compile(pattern) for stem, pattern in patterns.items()}


def _any_of(phrases: Iterable[str]) -> str:
    """Return a pattern for any of the phrases, as whole words. A final * stands for any ending."""
    patterns = []
    for phrase in map(_plain, phrases):
        start = "" if phrase == "n't" else r"\b"  # the one negation that ends another word
        end = r"\w*" if phrase.endswith("*") else r"\b" if phrase[-1].isalnum() else ""
        patterns.append(start + re.escape(phrase.removesuffix("*")) + end)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else without_accents(text.lower()).replace("’", "'")

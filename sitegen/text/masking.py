"""Hide a review's block quotes, links and written ratings from the methods that judge it.

They are replaced with spaces, so that offsets stay the same. A method that saw "8/10" could copy
the rating instead of judging the words.
"""

import re
from functools import cache

from sitegen.support.accents import without_accents
from sitegen.support.languages import ENGLISH, language_data

_NUMBER = r"\d{1,3}(?:[.,'’]\d\d?|½| ?1/2)?"
_GRADE = r"(?-i:[A-F](?:[+−-]|(?! [a-z])))"
_STAR_SIGNS = r"[★☆⭐][★☆⭐½\uFE0F]*"
_ACCENTED = re.compile("[à-ü]")
_LONGEST_RATING = 40  # characters


def mask_non_evidence(text: str, language: str = ENGLISH) -> str:
    """Replace block quotes, links and written ratings ("8/10", "Grade: B") with spaces."""
    pattern = _non_evidence(language)
    lower = text.replace("İ", "i").lower()  # İ alone would grow, and shift the offsets
    hints = sorted(match.start() for hint in _hints(language) for match in hint.finditer(lower))
    pieces, kept = [], 0
    for hint in hints:
        if hint < kept:
            continue
        window = max(kept, hint - _LONGEST_RATING), hint + _LONGEST_RATING
        found = next((m for m in pattern.finditer(text, *window) if m.end() > hint), None)
        if found and found.start() <= hint:
            whole = pattern.match(text, found.start()) or found
            pieces += [text[kept : whole.start()], " " * len(whole[0])]
            kept = whole.end()
    return "".join([*pieces, text[kept:]])


@cache
def _non_evidence(language: str) -> re.Pattern[str]:
    words = _words(language)
    any_of = {key: f"(?:{'|'.join(patterns)})" for key, patterns in words.items()}
    stars = any_of["stars"]
    spelled = f"{any_of['numbers']}(?: ?{any_of['and_a_half']})?|{any_of['half']}"
    amount = rf"(?:{_NUMBER}|{spelled}|\*{{1,10}}(?:½| ?1/2)?)"
    scale = rf"(?:100|10|20|4|5|{any_of['scales']}|\*{{4,10}})(?![\w/]|[.,]\d)"
    and_a_half = f"(?: {any_of['and_a_half']})?"
    out_of = f" ?(?:/|{any_of['out_of']}) ?{scale}"
    fraction = rf"{amount}(?:[ -]?{stars}{and_a_half})?{out_of}(?: {stars}\b)?"
    stars_given = rf"{amount}[ -]?{stars}{and_a_half}(?![\w-])"
    # Without a scale, stars are a rating only on their own: "its two stars are fine" is of actors.
    not_actors = "".join(f"(?<!{word} )" for word in words["before_actors"])
    stars_alone = rf"{not_actors}{stars_given}(?! (?-i:(?!{any_of['after_rating']} )[a-z]))"
    # A bare number is a rating only if it counts nothing, unlike "give it ten minutes".
    counts_nothing = rf"(?![\w-]| ?%|[.,'’/:]\d| (?!{any_of['after_rating']} )\w)"
    number = rf"(?:{_NUMBER}{and_a_half}|{spelled}){counts_nothing}"
    giving = f"{any_of['giving']} (?:{any_of['articles']} )?"
    noun = f"(?:{any_of['qualifiers']} )?{any_of['nouns']}"
    rating = (
        rf"(?:{noun} ?[:=-]? ?(?:{any_of['is']} )?)?(?:{fraction}|{stars_alone})"
        rf"|{giving}(?:{fraction}|{stars_given}|{number})"
        rf"|{noun}(?: ?[:=-] ?| (?:{any_of['is']} )?)(?:{any_of['articles']} )?(?=\d){number}"
        rf"|{noun} ?[:=-] ?(?:{_NUMBER} ?%?|{_GRADE}|\*+)(?!\w)"
        rf"|{giving}(?:{_NUMBER}|{_GRADE})(?! ?\w)"
        r"|(?-i:[A-D][+−-])(?=[.!]?\s*$)"
    )
    return re.compile(rf"^> .*|https?://\S+|{_STAR_SIGNS}|(?<![\w/*])(?:{rating})", re.I | re.M)


@cache
def _hints(language: str) -> list[re.Pattern[str]]:
    """Return quick patterns that show where a text may have a rating, a link or a block quote.

    The full pattern is slow, so it is tried only near their matches.
    """
    words = _words(language)
    scale = "|".join(words["scales"])
    hints = [
        *("/", "> ", "[★☆⭐]", r"[-+−](?=[.!]?\s*(?:\n|$))"),
        *(rf"{out_of} (?:\d|\*|{scale})" for out_of in words["out_of"]),
        *(rf"{stars}\b" for stars in words["stars"]),
        *(rf"{noun}(?: ?[:=-]|.{{1,12}}\d)" for noun in words["nouns"]),
        *words["giving"],
    ]
    return list(map(re.compile, hints))


def _words(language: str) -> dict[str, list[str]]:
    """Read a language's patterns for ratings, and make their accents optional.

    A word of one letter keeps its accent, which is all that tells "é" (is) from "e" (and).
    """
    return {
        key: [_ACCENTED.sub(_either_spelling, one) if len(one) > 1 else one for one in patterns]
        for key, patterns in language_data(language, "written_ratings").items()
    }


def _either_spelling(letter: re.Match[str]) -> str:
    return f"[{letter[0]}{without_accents(letter[0])}]"

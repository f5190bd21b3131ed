"""Ratings and labels as people write them. A scale is written or declared, never guessed."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sitegen.model import Actual
from sitegen.site.settings import Config, Ratings

STARS = 5
_LONGEST = 60  # characters
_GRADES = {
    "a+": 1.0, "a": 0.95, "a-": 0.9, "b+": 0.8, "b": 0.7, "b-": 0.65, "c+": 0.55, "c": 0.5,
    "c-": 0.4, "d+": 0.3, "d": 0.25, "d-": 0.15, "e": 0.1, "f+": 0.05, "f": 0.0, "f-": 0.0,
}  # fmt: skip
_VERDICTS: dict[Actual, str] = {
    "positive": "positive|pos|fresh|certified fresh|good|liked?|recommended|thumbs up|👍|\\+1",
    "negative": "negative|neg|rotten|bad|disliked?|not recommended|thumbs down|👎|-1(\\.0)?",
    "mixed": "mixed|neutral|neu",
}
_NUMERIC_LABELS: dict[str, Actual] = {
    "1": "positive", "true": "positive", "yes": "positive",
    "0": "negative", "false": "negative", "no": "negative",
}  # fmt: skip
_SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(my )?(rating|rated|grade|score)\b:? ?|^'|[“”\ufe0f]|[.!]$", ""),
        ("[−–—]", "-"),
        ("．", "."),
        ("／", "/"),
        (" ?-? ?minus$", "-"),
        (" ?-? ?plus$", "+"),
        *((rf"\b{word}\b", str(number)) for number, word in enumerate(_SPELLED)),
        (r"(?<=\d),(?=\d\d?\b)", "."),
        (r"(?<=\d)( ?½| 1/2| and a half)|^half a", ".5"),
        (r"(?<=[*★⭐]) ?1/2", "½"),
        (" ?(out of|outta|of|von|sur|/) ?", "/"),
    ]
]
_NUMBER = r"(\d+(?:\.\d+)?|\.\d+)"
_UNIT = r"[ -]?(?:stars?|[★⭐*])"
_FRACTION = re.compile(rf"{_NUMBER}(?:{_UNIT})?/{_NUMBER}(?:{_UNIT})?")
_AMOUNT = re.compile(rf"{_NUMBER}(?:( ?%| percent)|({_UNIT}))?")
_GLYPHS = re.compile(r"([★⭐*]*)(½?)([☆✩]*)(?:/(?:([★⭐*]+)|(\d+)))?")
_MONTH = "(jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d+([-/.])\d\d?\1\d+([ t].*)?|\d\d?\.?[- ]{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d\d?|[34]\d{{4}}"
)


class Rating(NamedTuple):
    share: float  # of the scale
    text: str  # reads back the same whatever scale is declared

    def actual(self, limits: Ratings) -> Actual:
        if self.text[0].isalpha():
            limits = Config().ratings  # a grade means the same on every site
        if self.share >= limits.positive:
            return "positive"
        return "negative" if self.share <= limits.negative else "mixed"


class RatingError(ValueError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


class NoScaleError(RatingError):
    pass


@lru_cache(1024)
def parse_verdict(written: str) -> Actual | None:
    """A word such as "fresh", which means the same as a rating and as a label."""
    word = unicodedata.normalize("NFKC", written[:_LONGEST]).lower()
    word = word.strip(" !").rstrip(".").replace("−", "-")
    return next((actual for actual, words in _VERDICTS.items() if re.fullmatch(words, word)), None)


def parse_label(written: str) -> Actual | None:
    return parse_verdict(written) or _NUMERIC_LABELS.get(written.lower().removesuffix(".0"))


@lru_cache(1024)
def parse_rating(written: str, scale: float | None) -> Rating:
    """`scale` is what has been declared, if anything has."""
    text = " ".join(written.lower().split())
    if 0 < len(text) <= _LONGEST:
        if _DATE.fullmatch(text):
            raise RatingError(
                "is a date, which is what a spreadsheet makes of a rating typed as 8/10",
                "Format the column as text and type it again",
            )
        for pattern, replacement in _RESPELLINGS:
            text = pattern.sub(replacement, text)
        if rating := _parse(text, scale):
            return rating
    raise RatingError("cannot be read", "Write it like 8/10, 80%, 3.5 stars or B+")


def is_rating(written: str) -> bool:
    try:
        return bool(parse_rating(written, 100))
    except RatingError:
        return False


def _parse(text: str, scale: float | None) -> Rating | None:
    compact = text.replace(" ", "")
    if compact in _GRADES:
        return Rating(_GRADES[compact], compact.upper())
    if match := _FRACTION.fullmatch(text):
        return _out_of(float(match[1]), float(match[2]))
    if match := _AMOUNT.fullmatch(text):
        amount, percent, stars = float(match[1]), match[2], match[3]
        if percent:
            return _out_of(amount, 100)._replace(text=f"{amount:g}%")
        return _out_of(amount, scale or (STARS if stars and amount <= STARS else None))
    if (match := _GLYPHS.fullmatch(compact)) and any(match.group(1, 2, 3)):
        full, half, empty, all_stars, total = match.groups("")
        amount = len(full) + len(half) / 2
        if all_stars or total:
            return _out_of(amount, len(all_stars) or int(total))
        if empty:  # hollow stars alone are also typed for full ones
            return _out_of(amount, len(full + half + empty)) if amount or len(empty) == 5 else None
        return _out_of(amount, min(scale or STARS, STARS) if amount <= STARS else scale)
    return None


def _out_of(amount: float, scale: float | None) -> Rating:
    if scale is None:
        raise NoScaleError(
            "has no scale",
            "Write it like 8/10, or declare one: --scale on import, or scale in movie.toml",
        )
    if not amount <= scale or not 0.01 <= scale < 10_000:
        raise RatingError(f"does not fit a scale of {scale:g}", "Correct the rating or the scale")
    amount, scale = round(amount, 2), round(scale, 2)
    return Rating(round(amount / scale, 6), f"{amount:g}/{scale:g}")

"""Parse ratings such as "8/10" or "B+", and labels such as "fresh" or "negative".

For a number alone, such as "4", the highest possible rating must be given. It is never guessed.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from sitegen.model import Actual
from sitegen.site.settings import Ratings
from sitegen.support.languages import in_all_languages
from sitegen.support.scales import GRADES

STARS = 5
_LONGEST = 60  # characters
_SYMBOLS: dict[str, Actual] = {
    "👍": "positive", "+1": "positive", "👎": "negative", "-1": "negative", "-1.0": "negative",
}  # fmt: skip
_NUMERIC_LABELS: dict[str, Actual] = {
    "1": "positive", "true": "positive", "yes": "positive",
    "0": "negative", "false": "negative", "no": "negative",
}  # fmt: skip
_NUMBER = r"(\d+(?:\.\d+)?|\.\d+)"
_UNIT = r"[ -]?(?:stars?|[★⭐*])"
_FRACTION = re.compile(rf"{_NUMBER}(?:{_UNIT})?/{_NUMBER}(?:{_UNIT})?")
_AMOUNT = re.compile(rf"{_NUMBER}(?:( ?%| percent)|({_UNIT}))?")
_DRAWN_STARS = re.compile(r"([★⭐*]*)(½?)([☆✩]*)(?:/(?:([★⭐*]+)|(\d+)))?")
_MONTH = "(jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = re.compile(
    rf"\d+([-/.])\d\d?\1\d+([ t].*)?|\d\d?\.?[- ]{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d\d?|[34]\d{{4}}"
)


class Rating(NamedTuple):
    """A rating whose scale is known."""

    share: float  # of the whole scale, from 0 to 1
    text: str  # such as "8/10": it always shows its scale

    def actual(self, limits: Ratings) -> Actual:
        """Classify this rating as "positive", "negative" or "mixed", using the given thresholds."""
        if self.text[0].isalpha():
            limits = Ratings()  # A letter grade means the same on every site.
        if self.share >= limits.positive:
            return "positive"
        return "negative" if self.share <= limits.negative else "mixed"


class RatingError(ValueError):
    """A rating cannot be read."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


class NoScaleError(RatingError):
    """Raised for a rating such as "4" when it is not known whether that is out of 5, 10 or 100."""


@lru_cache(1024)
def parse_verdict(written: str) -> Actual | None:
    """Turn a word such as "fresh" or "negativo" into positive, negative or mixed, or None."""
    word = unicodedata.normalize("NFKC", written[:_LONGEST]).lower()
    word = word.strip(" !").rstrip(".").replace("−", "-")
    return _verdicts().get(word)


def parse_label(written: str) -> Actual | None:
    """Turn a cell such as "fresh", "1" or "0" into positive, negative or mixed. None if unknown."""
    return parse_verdict(written) or _NUMERIC_LABELS.get(written.lower().removesuffix(".0"))


@lru_cache(1024)
def parse_rating(written: str, scale: float | None) -> Rating:
    """Read a rating such as "8/10" or "B+", or raise RatingError. A bare "4" is out of `scale`."""
    text = " ".join(written.lower().split())
    if 0 < len(text) <= _LONGEST:
        if _DATE.fullmatch(text):
            raise RatingError(
                "is a date, which is what a spreadsheet makes of a rating typed as 8/10",
                "Format the column as text and type it again",
            )
        for pattern, replacement in _respellings():
            text = pattern.sub(replacement, text)
        if rating := _parse(text, scale):
            return rating
    raise RatingError("cannot be read", "Write it like 8/10, 80%, 3.5 stars or B+")


@lru_cache(1024)
def is_rating(written: str) -> bool:
    """Whether a text can be read as a rating on some scale up to 100."""
    try:
        return bool(parse_rating(written, 100))
    except RatingError:
        return False


def bare_number(written: str) -> float | None:
    """Return the value of a rating that is only a number, such as "3,5"."""
    number = written.replace(",", ".")
    return float(number) if re.fullmatch(_NUMBER, number) else None


def rating_words(key: str) -> list[str]:
    """Return the word list called `key` in the file ratings.toml, merged for all languages."""
    return [word for file in in_all_languages("ratings") for word in file[key]]


@cache
def _verdicts() -> dict[str, Actual]:
    polarities: tuple[Actual, ...] = "positive", "negative", "mixed"
    return _SYMBOLS | {word: one for one in polarities for word in rating_words(one)}


@cache
def _respellings() -> list[tuple[re.Pattern[str], str]]:
    """Return the replacements that turn "Nota: tres y medio sobre 5" into "3.5/5"."""

    def any_of(key: str) -> str:
        longest_first = sorted(rating_words(key), key=len, reverse=True)
        return rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, longest_first))})(?![^\W\d])"

    numbers = zip(*(file["numbers"] for file in in_all_languages("ratings")), strict=True)
    replacements = [
        (rf"^{any_of('rating')} ?:? ?|^'|[“”\ufe0f]|[.!]$| ?{any_of('points')}", ""),
        ("[−–—]", "-"),
        ("．", "."),
        ("／", "/"),
        (" ?-? ?minus$", "-"),
        (" ?-? ?plus$", "+"),
        (any_of("stars"), "stars"),
        (rf"^{any_of('half_a')}[ -](?=stars)", ".5 "),
        *((rf"\b(?:{'|'.join(forms)})\b", str(number)) for number, forms in enumerate(numbers)),
        (r"(?<=\d),(?=\d\d?\b)", "."),
        (rf"(?<=\d)(?: ?½| 1/2|(?: stars)? {any_of('and_a_half')}(?= ))", ".5"),
        (rf"(?<=\d)( stars)? {any_of('and_a_half')}$", r".5\1"),
        (r"(?<=[*★⭐]) ?1/2", "½"),
        (rf" ?(?:{any_of('out_of')}|/) ?", "/"),
    ]
    return [(re.compile(pattern), replacement) for pattern, replacement in replacements]


def _parse(text: str, scale: float | None) -> Rating | None:
    compact = text.replace(" ", "")
    if (grade := compact.upper()) in GRADES:
        return Rating(GRADES[grade], grade)
    if match := _FRACTION.fullmatch(text):
        return _out_of(float(match[1]), float(match[2]))
    if match := _AMOUNT.fullmatch(text):
        amount, percent, stars = float(match[1]), match[2], match[3]
        if percent:
            return _out_of(amount, 100)._replace(text=f"{amount:g}%")
        return _out_of(amount, scale or (STARS if stars and amount <= STARS else None))
    if (match := _DRAWN_STARS.fullmatch(compact)) and any(match.group(1, 2, 3)):
        full, half, empty, all_stars, total = match.groups("")
        amount = len(full) + len(half) / 2
        if all_stars or total:
            return _out_of(amount, len(all_stars) or int(total))
        if empty:  # Some people type ☆ for ★, so hollow stars alone are unclear unless five.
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

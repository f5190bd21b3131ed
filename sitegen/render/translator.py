"""Write phrases, numbers, dates and lists in the site's language."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from sitegen.render.catalogues import load_catalogues, shipped_labels
from sitegen.render.theme_files import NamedFiles
from sitegen.support.accents import without_accents
from sitegen.support.digests import key_of
from sitegen.support.languages import ENGLISH

if TYPE_CHECKING:
    from babel import Locale

MOVIE = "movie"
# Contexts in a catalogue, for the words that come from the settings and not from a template.
NOUN, ASPECT, ASPECT_IN_SENTENCE = "noun", "aspect", "aspect in a sentence"
_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ı": "i"})
_SPANISH_I_SOUND = re.compile(r"h?[ií](?![aeou])", re.IGNORECASE)


class Translator:
    """Translates and formats text in the site's language. Templates use its methods.

    A phrase is plain text with placeholders such as `%(title)s`. Any phrase may use `%(noun)s` and
    `%(nouns)s`, which are what the site calls the things that it reviews.
    """

    def __init__(
        self,
        language: str = ENGLISH,
        catalogues: NamedFiles = (),
        noun: str = MOVIE,
        plural: str = "",
    ) -> None:
        self.language = language
        self.base_language = language.partition("-")[0]  # "pt" for "pt-BR"
        self._arguments = language, catalogues, noun, plural
        self.key = key_of(self._arguments)
        general = load_catalogues(catalogues, language, "")
        if noun == general.pgettext(NOUN, MOVIE):  # as in noun = "película"
            noun = MOVIE
        self.noun, nouns = general.pgettext(NOUN, noun), f"{noun}s"
        self.nouns = plural or general.pgettext(NOUN, nouns)
        self._nouns = {"noun": self.noun, "nouns": self.nouns}
        self.is_about_movies = noun in (MOVIE, "film")
        context = MOVIE if self.is_about_movies else noun
        self._phrases: NullTranslations = load_catalogues(catalogues, language, context)

    def __reduce__(self) -> tuple[Any, ...]:
        return Translator, self._arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Translator) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def gettext(self, phrase: str, /, **values: object) -> str:
        return self._fill(self._phrases.gettext(phrase), values)

    def pgettext(self, context: str, phrase: str, /, **values: object) -> str:
        """Translate a phrase whose English has several meanings. `context` says which is meant."""
        return self._fill(self._phrases.pgettext(context, phrase), values)

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        """Translate a phrase that depends on a count, which it shows as `%(num)s`."""
        if values.get("num", count) == count:
            values["num"] = self.number(count)
        return self._fill(self._phrases.ngettext(singular, plural, count), values)

    def plural_forms(self, singular: str, plural: str, /, **values: object) -> dict[str, str]:
        """Translate every plural form of a phrase, so that JavaScript can choose by the count.

        The keys are those of `Intl.PluralRules`, such as "one" and "other".
        """
        examples = {"other": 2} | {self._locale.plural_form(n): n for n in range(20, -1, -1)}
        return {
            form: self.ngettext(singular, plural, count, **values, num="{count}")
            for form, count in examples.items()
        }

    def _fill(self, phrase: str, values: dict[str, object]) -> str:
        """Fill in a phrase's placeholders. If a value is HTML, the other text is escaped."""
        if "%(" not in phrase:
            return phrase.replace("%%", "%")
        if any(isinstance(value, Markup) for value in values.values()):
            phrase = escape(phrase)
        return phrase % (self._nouns | values)

    def aspect_label(self, label: str) -> str:
        """Translate an aspect's label, such as "Music". One with no translation stays as it is."""
        return self._phrases.pgettext(ASPECT, label)

    def in_sentence(self, label: str) -> str:
        """Write an aspect's label as it stands inside a sentence: "sets & props" or "la música"."""
        english = self._english_labels.get(label, label)
        if (form := self._phrases.pgettext(ASPECT_IN_SENTENCE, english)) != english:
            return form
        if self.base_language == "de":  # Its nouns keep their capitals.
            return label.replace(" und ", " & ")
        return (label.lower() if label[1:].islower() else label).replace(" and ", " & ")

    def counted(self, count: int, noun: str, plural: str = "") -> str:
        """Write a count with a noun that is not translated, as in "3 datasets"."""
        is_one = self._locale.plural_form(count) == "one"
        return f"{self.number(count)} {noun if is_one else plural or noun + 's'}"

    def number(self, value: float, places: int = 0) -> str:
        """Write a number with a fixed count of decimal places: 1,234.5 or 1.234,5."""
        if not places and isinstance(value, int) and 0 <= value < 1000:
            return str(value)
        return _number(f"{value:.{places}f}", places, self._locale)

    def signed(self, score: float) -> str:
        """Format a score as in "+0.4". A tiny score becomes +0.1 or −0.1, so only zero is "0"."""
        if not score:
            return "0"
        return ("+" if score > 0 else "−") + self.number(max(abs(score), 0.1), 1)

    def rating_number(self, rating: str) -> str:
        """Write a rating with the language's decimal separator: "7.5/10" is "7,5/10" in Spanish."""
        return re.sub(r"(?<=\d)\.(?=\d)", self.number(0.5, 1)[1], rating)

    def rating_label(self, rating: str) -> str:
        """Write the rating "3.5/5" as "★★★½", and "B-" as "Grade B−". Others stay numbers."""
        if re.fullmatch(r"[A-F][-+]?", rating):
            return self.gettext("Grade %(letter)s", letter=rating.replace("-", "−"))
        match = re.fullmatch(r"([0-5])(\.5)?/5", rating)
        return (match and "★" * int(match[1]) + "½" * bool(match[2])) or self.rating_number(rating)

    def day(self, date: datetime.date) -> str:
        """Write a date in full: "2 January 2027" or "2 de enero de 2027"."""
        return _date(date, "long", self._locale)

    def month(self, date: datetime.date, short: bool = False) -> str:
        """Name the month of a date, with a capital letter as for a heading."""
        name = _date(date, "LLL" if short else "LLLL", self._locale)
        return name[:1].upper() + name[1:]

    def listed(self, words: Iterable[str]) -> str:
        """Join words as "a, b and c"."""
        *others, last = [*words] or [""]
        if not others:
            return last
        pattern: str = self._locale.list_patterns["standard"]["end" if others[1:] else "2"]
        if self.base_language == "es" and _SPANISH_I_SOUND.match(last):
            pattern = pattern.replace(" y ", " e ")  # "Pedro e Isabel". Babel lacks this rule.
        return pattern.format(", ".join(others), last)

    def sort_key(self, text: str) -> str:
        """Return a key that sorts by the alphabet, so that "Été" comes before "Zoo"."""
        text = unicodedata.normalize("NFC", text).casefold().translate(_LETTERS)
        if self.base_language == "es":
            text = text.replace("ñ", "n~")  # It is a letter of its own, after n.
        return without_accents(unicodedata.normalize("NFKD", text.lstrip("¡¿«“‘\"'")))

    @cached_property
    def _english_labels(self) -> dict[str, str]:
        return {self.aspect_label(label): label for label in shipped_labels()}

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale  # A build with no change needs no Babel.

        # Our English is British: "2 January 2027", and "a, b and c".
        return Locale.parse("en-GB" if self.language == ENGLISH else self.language, sep="-")


IN_ENGLISH = Translator()


@lru_cache(maxsize=4096)
def _number(digits: str, places: int, locale: "Locale") -> str:
    from babel.numbers import format_decimal

    return format_decimal(digits, "#,##0." + "0" * places if places else None, locale)


@lru_cache(maxsize=4096)
def _date(date: datetime.date, pattern: str, locale: "Locale") -> str:
    from babel.dates import format_date

    return format_date(date, pattern, locale)

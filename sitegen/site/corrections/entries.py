"""The entries of corrections.toml, and the movie that each one names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from sitegen.errors import Problem, SiteError
from sitegen.model import Aspect, Movie, Polarity
from sitegen.site.matrix import WordPolarities
from sitegen.site.schema import ANY_CASE, Schema, line_of, parse_toml
from sitegen.support.digests import key_of
from sitegen.support.slugs import fold, slugify

CORRECTIONS_FILE = "corrections.toml"
# The lines that open the entries, in the order of `Corrections.entries`.
HEADINGS = [re.compile(rf"\s*\[\[\s*{table}\s*\]\]", re.I) for table in ("mention", "review")]
_BEFORE_ENTRY = re.compile(r"^(?=\[\[)", re.M)


def _not_blank(quote: str) -> str:
    if not quote.strip():
        raise ValueError("Give a few words of the review")
    return quote


Quote = Annotated[str, AfterValidator(_not_blank)]


class Correction(Schema):
    table: ClassVar[str]

    movie: str = Field(coerce_numbers_to_str=True)  # its folder, slug or title

    @property
    def written(self) -> dict[str, object]:
        return self.model_dump(exclude_defaults=True)

    @cached_property
    def folded_movie(self) -> str:
        return fold(self.movie)

    @cached_property
    def identity(self) -> str:
        """A name for what the entry says, which edits elsewhere in the file do not change."""
        return key_of(self.table, self.written)[:12]


class MentionCorrection(Correction):
    table = "mention"

    review: str | None = Field(default=None, coerce_numbers_to_str=True)
    quote: Quote
    occurrence: int | None = Field(default=None, ge=1)  # where a review has the quote twice
    was: Annotated[str | None, ANY_CASE] = None  # picks one of several aspects in the quote
    aspect: Annotated[str | None, ANY_CASE] = None
    polarity: Annotated[Polarity | None, ANY_CASE] = None
    confirm: bool = False
    add: bool = False
    drop: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if self.confirm + self.add + self.drop > 1:
            raise ValueError("Give only one of confirm, add and drop")
        if (self.confirm or self.add) and (self.was or not (self.aspect and self.polarity)):
            raise ValueError("With confirm or add, give an aspect and a polarity, and no 'was'")
        if not (self.drop or self.aspect or self.polarity) or (self.drop and self.polarity):
            raise ValueError("Give an aspect or a polarity, or else drop = true")
        return self

    @property
    def named_aspect(self) -> str | None:
        """The aspect of the only opinion that the entry may touch, if it says so."""
        return self.aspect if self.confirm or self.add else self.was


class ReviewMark(Correction):
    table = "review"

    review: str = Field(coerce_numbers_to_str=True)
    quote: Quote | None = None  # finds the review if its id changes
    spoiler: bool | None = None
    draft: bool = False

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.spoiler is None and "draft" not in self.model_fields_set:
            raise ValueError("Give spoiler = true or draft = true")
        return self


Entry = MentionCorrection | ReviewMark


class Corrections(Schema):
    """A whole corrections.toml."""

    mention: tuple[MentionCorrection, ...] = ()
    review: tuple[ReviewMark, ...] = ()
    words: WordPolarities = {}  # noqa: RUF012 (pydantic copies it)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return *self.mention, *self.review


class CorrectionsByMovie:
    """A site's entries, sorted by the movie that they name."""

    def __init__(self, corrections: Corrections, folders: Iterable[str]) -> None:
        self._entries = corrections.entries
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(self._entries):
            self._by_name[entry.folded_movie].append(number)
        self._folders = {name for f in folders for name in folder_names(f)} if self._entries else ()

    def about(self, movie: Movie) -> tuple[Entry, ...]:
        """The entries for a movie, in the order of the file. A folder's name outranks a title."""
        if not self._entries:
            return ()
        titles = title_names(movie.title, movie.year)
        names = {*folder_names(movie.folder), *(t for t in titles if t not in self._folders)}
        numbers = sorted(number for name in names for number in self._by_name.get(name, ()))
        return tuple(self._entries[number] for number in numbers)


@lru_cache(maxsize=10_000)
def folder_names(folder: str) -> tuple[str, ...]:
    return fold(folder), slugify(folder)


@lru_cache(maxsize=10_000)
def title_names(title: str, year: int | None) -> tuple[str, ...]:
    return (fold(title), fold(f"{title} ({year})")) if year else (fold(title),)


@lru_cache(maxsize=2)  # The desk checks a text before it saves it, and then a build reads it.
def parse_corrections(text: str = "", aspects: Sequence[Aspect] = ()) -> Corrections:
    corrections = _parse_in_parts(text) or parse_toml(text, Corrections, CORRECTIONS_FILE)
    known = [aspect.id for aspect in aspects]
    problems = [
        Problem(
            CORRECTIONS_FILE,
            f"there is no aspect '{aspect}'",
            f"Choose from {', '.join(known)}",
            line_of(text, ["mention", number, key]),
        )
        for number, entry in enumerate(corrections.mention)
        for key, aspect in (("was", entry.was), ("aspect", entry.aspect))
        if aspect and aspect not in known
    ]
    if problems:
        raise SiteError(*problems)
    return corrections


def _parse_in_parts(text: str) -> Corrections | None:
    """Parse only the entries that are new, since the desk writes thousands, one at a time.

    Gives None where the whole text must be read: to find a mistake's line, or if parts may clash.
    """
    try:
        head, *rest = parts = [_parse_part(part) for part in _BEFORE_ENTRY.split(text)]
    except SiteError:
        return None
    words = [part.words for part in parts if "words" in part.model_fields_set]
    if head.model_fields_set - {"words"} or len(words) > 1:
        return None
    return Corrections.model_construct(
        mention=tuple(entry for part in rest for entry in part.mention),
        review=tuple(entry for part in rest for entry in part.review),
        words=words[0] if words else {},
    )


@lru_cache(maxsize=200_000)
def _parse_part(text: str) -> Corrections:
    return parse_toml(text, Corrections, CORRECTIONS_FILE)

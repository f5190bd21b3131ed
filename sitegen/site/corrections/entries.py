"""The entries of corrections.toml, and how the file is parsed."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sitegen.errors import Problem, SiteError
from sitegen.model import Aspect, Polarity
from sitegen.site.matrix import WordPolarities
from sitegen.site.schema import ANY_CASE, Schema, line_of, parse_toml
from sitegen.sources.movies import split_names
from sitegen.support.digests import key_of

CORRECTIONS_FILE = "corrections.toml"
TABLES = ("mention", "review")  # in the order of `Corrections.entries`
_HEADING = re.compile(r"\s*\[\[\s*(mention|review)\s*\]\]", re.I)


def _not_blank(quote: str) -> str:
    if not quote.strip():
        raise ValueError("Give a few words of the review")
    return quote


def _as_names(names: Any) -> Any:
    return split_names(names) if isinstance(names, str) else names


Quote = Annotated[str, AfterValidator(_not_blank)]


class _Entry(Schema):
    table: ClassVar[str]

    movie: str = Field(coerce_numbers_to_str=True)  # its folder, slug or title

    @property
    def written(self) -> dict[str, Any]:
        """The keys and values of this entry, as they are written in corrections.toml."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def identity(self) -> str:
        """A hash of this entry of corrections.toml. Edits to other entries do not change it."""
        return key_of(self.table, self.written)[:12]

    def with_keys(self, **keys: Any) -> Self:
        """Copy this entry with some keys changed. A key that is given as None is removed."""
        return self.model_validate(
            {k: v for k, v in (self.written | keys).items() if v is not None}
        )


class MentionCorrection(_Entry):
    """A `[[mention]]` in corrections.toml, which confirms, changes, adds or drops an opinion."""

    table = "mention"

    review: str | None = Field(default=None, coerce_numbers_to_str=True)
    opening: Quote | None = None  # the review's first words, which find it if its id changes
    quote: Quote
    occurrence: int | None = Field(default=None, ge=1)  # for a review that has the quote twice
    was: Annotated[str | None, ANY_CASE] = None  # picks one of several aspects in the quote
    aspect: Annotated[str | None, ANY_CASE] = None
    polarity: Annotated[Polarity | None, ANY_CASE] = None
    people: Annotated[tuple[str, ...] | None, BeforeValidator(_as_names)] = None
    confirm: bool = False
    add: bool = False
    drop: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        names_people = self.people is not None
        if self.confirm + self.add + self.drop > 1:
            raise ValueError("Give only one of confirm, add and drop")
        if (self.confirm or self.add) and (self.was or not (self.aspect and self.polarity)):
            raise ValueError("With confirm or add, give an aspect and a polarity, and no 'was'")
        if names_people and (self.confirm or self.drop):
            raise ValueError("Give people without confirm or drop")
        changes = self.drop or self.aspect or self.polarity or names_people
        if not changes or (self.drop and self.polarity):
            raise ValueError("Give an aspect, a polarity or people, or else drop = true")
        return self

    @property
    def named_aspect(self) -> str | None:
        """The aspect that an opinion must have for this correction to apply, or None for any."""
        return self.aspect if self.confirm or self.add else self.was


class ReviewMark(_Entry):
    """A `[[review]]` in corrections.toml, which marks a review as a draft or as a spoiler."""

    table = "review"

    review: str = Field(coerce_numbers_to_str=True)
    quote: Quote | None = None  # finds the review if its id changes
    spoiler: bool | None = None
    draft: bool | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.spoiler is None and self.draft is None:
            raise ValueError("Give spoiler = true or draft = true")
        return self


Entry = MentionCorrection | ReviewMark


class Corrections(Schema):
    """The parsed contents of corrections.toml."""

    mention: tuple[MentionCorrection, ...] = ()
    review: tuple[ReviewMark, ...] = ()
    words: WordPolarities = {}  # noqa: RUF012 (pydantic copies it)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return *self.mention, *self.review


class CorrectionsFile(NamedTuple):
    """The text of corrections.toml, together with its parsed contents."""

    text: str
    corrections: Corrections

    def lines(self) -> dict[str, int]:
        """Return the line number of each entry of corrections.toml, by the entry's hash."""
        numbers = heading_positions(self.text.split("\n"))
        return {e.identity: n + 1 for e, n in zip(self.corrections.entries, numbers, strict=False)}


def heading_positions(parts: Iterable[str]) -> list[int]:
    """Return the indexes of all `[[mention]]` headings, and then of all `[[review]]` headings.

    `parts` is the text of corrections.toml, split into lines or into tables.
    """
    found = [(n, head[1].lower()) for n, part in enumerate(parts) if (head := _HEADING.match(part))]
    return [n for table in TABLES for n, kind in found if kind == table]


# The desk and the preview read the file after every key press, and thousands of entries are slow to
# parse. So the last few versions that were read or saved are kept here, already parsed.
recent_files: deque[CorrectionsFile] = deque(maxlen=4)


def parse_corrections(text: str = "", aspects: Sequence[Aspect] | None = None) -> Corrections:
    """Parse corrections.toml. If `aspects` is given, any other aspect in it is an error."""
    file = next((file for file in recent_files.copy() if file.text == text), None)
    if not file:
        file = CorrectionsFile(text, parse_toml(text, Corrections, CORRECTIONS_FILE))
        recent_files.append(file)
    if aspects is not None:
        check_aspects(file.corrections.mention, aspects, text)
    return file.corrections


def check_aspects(
    entries: Iterable[MentionCorrection], aspects: Sequence[Aspect], text: str = ""
) -> None:
    """Raise SiteError if a correction names an aspect that the site does not have.

    `text` is that of corrections.toml, and gives each error its line number.
    """
    known = [aspect.id for aspect in aspects]
    problems = [
        Problem(
            CORRECTIONS_FILE,
            f"there is no aspect '{aspect}'",
            f"Choose from {', '.join(known)}",
            line_of(text, ["mention", number, key]),
        )
        for number, entry in enumerate(entries)
        for key, aspect in (("was", entry.was), ("aspect", entry.aspect))
        if aspect and aspect not in known
    ]
    if problems:
        raise SiteError(*problems)

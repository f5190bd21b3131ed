"""Read aspects.toml: a site's aspects, such as acting, and the phrases that name each one.

This table of aspects and phrases is called the matrix.
"""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from sitegen.errors import Problem, SiteError
from sitegen.model import OVERALL, Aspect, Polarity
from sitegen.site.schema import ANY_CASE, Schema, line_of, parse_toml
from sitegen.support.resources import DATA

MATRIX_FILE = "aspects.toml"
AspectId = Annotated[str, ANY_CASE, Field(pattern=r"^[a-z0-9]+([_-][a-z0-9]+)*$")]
Phrase = Annotated[str, Field(pattern=r"\S")]

WordPolarities = dict[
    Annotated[str, ANY_CASE, Field(pattern=r"^\w+(-\w+)*$")], Annotated[Polarity, ANY_CASE]
]


class TermKind(Enum):
    """How a phrase in aspects.toml relates to an aspect: names it, may name it, or does not.

    In that file, the three kinds are listed under the keys `terms`, `hints` and `ignore`.
    """

    TERM = "always names the aspect"
    HINT = "names the aspect only in a clause that has a clear opinion and no term"
    OTHER_SENSE = "contains a term, but means something else"


TERM, HINT, OTHER_SENSE = TermKind


class Term(NamedTuple):
    phrase: str
    aspect: str
    kind: TermKind
    learned: bool = False  # True if our model learned it in training, and so need not search for it


class Matrix(NamedTuple):
    aspects: tuple[Aspect, ...]
    entries: tuple[Term, ...]  # of two entries for one phrase, the later wins
    catch_all: str | None  # the aspect of a sentence that names no other
    words: dict[str, Polarity]  # words that are praise or fault in this kind of review


class _Row(Schema):
    label: str | None = None
    terms: tuple[Phrase, ...] = ()
    hints: tuple[Phrase, ...] = ()
    ignore: tuple[Phrase, ...] = ()
    catch_all: bool | None = None


class _MatrixFile(Schema):
    extends: Annotated[Literal["movies", "restaurants", "nothing"], ANY_CASE] = "movies"
    remove: tuple[Annotated[str, ANY_CASE], ...] = ()
    aspects: dict[AspectId, _Row] = {}  # noqa: RUF012 (pydantic copies it)
    words: WordPolarities = {}  # noqa: RUF012


def parse_matrix(text: str = "", noun: str = "movie") -> Matrix:
    """Parse a site's aspects.toml, and add its aspects and terms to the built-in ones."""
    own = parse_toml(text, _MatrixFile, MATRIX_FILE)
    shipped = _shipped(own.extends)
    labels: dict[str, str] = {}
    catch_all = None
    entries = [Term(noun, OVERALL, TERM)]
    for aspect, row in [*shipped.aspects.items(), *own.aspects.items()]:
        if aspect not in own.remove:
            default = labels.get(aspect, aspect.replace("-", " ").replace("_", " ").capitalize())
            labels[aspect] = row.label or default
            entries += _entries(aspect, row)
            if row.catch_all is not None:
                catch_all = aspect if row.catch_all else None
    if problems := list(_mistakes(text, own, set(shipped.aspects))):
        raise SiteError(*problems)
    films = shipped.aspects if own.extends == "movies" else {}
    learned = {entry for aspect, row in films.items() for entry in _entries(aspect, row)}
    return Matrix(
        tuple(Aspect(*item) for item in labels.items()),
        tuple(e._replace(learned=e in learned) for e in entries if e.aspect in labels),
        catch_all,
        shipped.words | own.words,
    )


@cache
def _shipped(name: str) -> _MatrixFile:
    if name == "nothing":
        return _MatrixFile()
    path = DATA / f"{name}.toml"
    return parse_toml(path.read_text(encoding="utf-8"), _MatrixFile, path.name)


def _entries(aspect: str, row: _Row) -> Iterator[Term]:
    kinds = {HINT: row.hints, TERM: row.terms, OTHER_SENSE: row.ignore}
    return (Term(phrase, aspect, kind) for kind, phrases in kinds.items() for phrase in phrases)


def _mistakes(text: str, own: _MatrixFile, shipped: set[str]) -> Iterator[Problem]:
    for aspect in sorted(set(own.remove) - shipped):
        cause, fix = f"there is no aspect '{aspect}' to remove", "Check its spelling"
        yield Problem(MATRIX_FILE, cause, fix, line_of(text, ["remove"]))
    for aspect, row in own.aspects.items():
        if aspect not in shipped and not (row.terms or row.hints or row.catch_all):
            cause, fix = f"the aspect '{aspect}' has no terms", 'Add terms = ["…"]'
            yield Problem(MATRIX_FILE, cause, fix, line_of(text, ["aspects", aspect]))
    if not shipped.union(own.aspects).difference(own.remove):
        yield Problem(MATRIX_FILE, "no aspect is left", "Add one as [aspects.name]")

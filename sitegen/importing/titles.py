"""Which movie an imported review is about."""

import html
import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.sources.columns import candidates, field_of, normal
from sitegen.sources.entries import Batch, fields_of, read_tables
from sitegen.sources.files import read_bytes
from sitegen.sources.markup import one_line
from sitegen.sources.movies import MovieFile, split_names
from sitegen.sources.names import find_year, fold, split_year

_LONGEST_TITLE = 300  # characters
_REVIEW_OF = re.compile(
    r"^(?:film |movie )?review(?::| [-–—|]) |(?:(?<=\))| [-–—|]|:) (?:a )?(?:film |movie )?review$"
    r"| (?:film|movie) review$",
    re.I,
)


class Identity(NamedTuple):
    """A movie is its title and its year."""

    title: str
    year: int | None

    @classmethod
    def of(cls, title: str, year: int | None) -> "Identity":
        return cls(fold(title), year)


def facts_of(fields: Mapping[str, str]) -> MovieFile:
    """The title is empty if the fields hold none."""
    written = fields.get("movie", "")[:_LONGEST_TITLE].removeprefix("[[").removesuffix("]]")
    written = one_line(html.unescape(written) if ";" in written else written)
    title, year = split_year(_REVIEW_OF.sub("", written))
    year = year or find_year(fields.get("year", ""))
    director, cast = (split_names(fields.get(field, "")) for field in ("director", "cast"))
    return MovieFile(title=title, year=year, director=director, cast=cast)


def title_from_path(path: str, source: str | None, several_folders: bool) -> str:
    """The name of the file or its folder: the one asked for, else one that is clearly a title."""
    folder, file = posixpath.split(path)
    names = {"file": file.rpartition(".")[0], "folder": posixpath.basename(folder)}
    if source:
        return names[source]
    dated = [name for name in names.values() if split_year(name)[1]]
    return dated[0] if dated else names["folder"] if several_folders else ""


def holds_headlines(batch: Batch) -> bool:
    """Whether a "title" column looks like one page of reviews: many people, no title twice."""
    if not batch.may_hold_headlines:
        return False
    titles = [entry.fields.get("movie", "") for entry in batch.entries]
    authors = {entry.fields.get("author") for entry in batch.entries}
    mostly_distinct = len(set(titles)) > 0.9 * len(titles)
    return len(authors) > 1 and mostly_distinct and not any(split_year(t)[1] for t in titles)


def read_titles(path: Path, ids: set[str], id_column: str) -> dict[str, MovieFile]:
    """Movies by id from a second table, joined on whichever of its ids matches the most."""
    file = path.as_posix()
    for table in read_tables(read_bytes(path, file), file, _title_as_text):
        names = {field: best[0] for field, best in candidates(table.columns, {}).items()}
        names["movie"] = names.get("movie") or names.get("name", "")
        keys = [c for c in table.columns if field_of(c) == "id" or normal(c) == normal(id_column)]
        matches = Counter(key for row in table.rows for key in keys if row.cells.get(key) in ids)
        if names["movie"] and matches:
            [(key, _)] = matches.most_common(1)
            rows = {row.cells[key]: row.cells for row in table.rows if row.cells.get(key) in ids}
            return _kept_apart({i: facts_of(fields_of(cells, names)) for i, cells in rows.items()})
    cause = "has no column of titles beside a column of the ids that the reviews use"
    fix = "Name its columns title and id, and give the reviews' column with --id-column NAME"
    raise SiteError(Problem(file, cause, fix))


def _title_as_text(column: str) -> str | None:
    """Readers find records by their text, and here the title plays that part."""
    return "text" if field_of(column) in ("movie", "name") else field_of(column)


def _kept_apart(movies: dict[str, MovieFile]) -> dict[str, MovieFile]:
    """Namesakes with no year to tell them apart carry their ids in their titles."""
    uses = Counter(fold(facts.title) for facts in movies.values() if facts.title and not facts.year)
    return {
        key: facts.model_copy(update={"title": f"{facts.title} [{one_line(key)}]"})
        if uses[fold(facts.title)] > 1 and not facts.year
        else facts
        for key, facts in movies.items()
    }

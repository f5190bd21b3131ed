"""Find the film that an imported review is about, in its fields, its path or a second table."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from pathlib import Path

from sitegen.errors import Problem, SiteError
from sitegen.formatting.characters import one_line
from sitegen.sources import read_tables
from sitegen.sources.columns import columns_for, field_of, find
from sitegen.sources.files import read_bytes
from sitegen.sources.mapping import quoted
from sitegen.sources.movies import MovieFile, split_names
from sitegen.sources.names import film_named, find_year, split_year
from sitegen.sources.records import Batch, fields_of
from sitegen.support.slugs import fold, slugify

_DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d[ _-]+")
_SLUG = re.compile(r"([a-z0-9]+(?:[-_][a-z0-9]+)*?)(?:[-_]((?:18|19|20)\d\d))?(?:[-_]reviews?)?")
_FILM_IN_LINK = re.compile(r"(?:https?://[^/]+)?/?(?:movies?|films?|m)/([a-z0-9_-]+)(?:[/?].*)?")
_INDEX = re.compile(r"\w|\W+|0-9|\w[-–]\w|(?:19|20)\d\d(?:-\d\d)?|[01]\d")
_MINOR_WORDS = {"a", "an", "and", "at", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_FILM_FIELDS = "movie", "name", "year", "director", "cast", "genres", "id"
HEADING = re.compile(r"^#{1,6} (.*)|<h[1-6][^<>]*+>([^<]*+)", re.M)


def facts_of(fields: Mapping[str, str]) -> MovieFile:
    """Return the film that a post or row names, with its credits. The title may be empty."""
    imdb_id = fields["id"] if re.fullmatch(r"tt\d{7,9}", fields.get("id", "")) else ""
    names = "movie", "year", "director", "cast", "genres"
    return _facts(imdb_id, *(fields.get(name, "") for name in names))


@lru_cache(4096)
def _facts(imdb_id: str, movie: str, year: str, director: str, cast: str, genres: str) -> MovieFile:
    link = _FILM_IN_LINK.fullmatch(movie)
    title, own_year = film_named(spell_out(link[1], "") if link else movie)
    return MovieFile(
        title=title,
        year=own_year or find_year(year),
        director=split_names(director),
        cast=split_names(cast),
        genres=split_names(genres),
        imdb_id=imdb_id,
    )


def title_from_path(path: str, source: str | None, several_folders: bool) -> str:
    """Return a film's title taken from the name of a review's file or folder, or "" if none fits.

    `source` is "file" or "folder", and says which name to use. If it is None, use a name that ends
    in a year, or else the folder's name if the reviews lie in several folders.
    """
    folder, file = posixpath.split(path)
    stem = file.removesuffix(".gz").rpartition(".")[0]
    names = {"file": stem, "folder": posixpath.basename(folder)}
    if stem.lower() == "index":  # In Hugo, such a post is named by its folder.
        names["file"] = names["folder"]
    names = {kind: _DATE_PREFIX.sub("", name) for kind, name in names.items()}
    if source:
        return names[source]
    dated = [name for name in names.values() if split_year(name)[1]]
    return dated[0] if dated else names["folder"] if several_folders else ""


def are_an_index(folders: Iterable[str]) -> bool:
    """Whether most of the folders are named by a letter or year ("A", "2024") instead of a film."""
    names = [posixpath.basename(folder) for folder in folders]
    return sum(bool(_INDEX.fullmatch(name)) for name in names) > len(names) / 2


def title_from_heading(batch: Batch) -> str:
    """Return the heading that opens a post, if it has a year as "# Dune (1984)" does."""
    texts = (record.fields["text"].lstrip() for record in batch.records[:1] if record.is_post)
    heading = HEADING.match(next(texts, ""))
    title = (heading[1] or heading[2] or "").strip("*_ ") if heading else ""
    return title if film_named(title)[1] else ""


def spell_out(name: str, own_title: str) -> str:
    """Turn "salt-road-1987" into "Salt Road (1987)". Prefer the post's own title if it fits."""
    slug = _SLUG.fullmatch(name)
    if not slug:
        return name
    words, year = re.split("[-_]", slug[1]), slug[2]
    if year and int(year) > date.today().year + 1:  # as in "Blade Runner 2049"
        words, year = [*words, year], None
    title, own_year = film_named(own_title)
    if not (own_year or slugify(title) == "-".join(words)):
        title = " ".join(w if n and w in _MINOR_WORDS else w.title() for n, w in enumerate(words))
    return f"{title} ({own_year or year})" if own_year or year else title


def read_titles(path: Path, ids: set[str], id_column: str) -> dict[str, MovieFile]:
    """Read the table given with --titles, and return a dict from each film's id to its facts.

    `ids` has the film ids that the reviews use. The column with most of them is the id column.
    """
    file, present = path.as_posix(), []
    for table in read_tables(read_bytes(path, file), file, _title_as_text):
        present += table.columns
        names = {f: found[0] for f in _FILM_FIELDS if (found := columns_for(f, table.columns))}
        names["movie"] = names.get("movie") or names.get("name", "")
        # Numbers can match by chance, so they count only in a column that is named as an id.
        keys = {*columns_for("id", table.columns), *find(id_column, table.columns)}
        matches = Counter(
            key
            for row in table.rows
            for key, cell in row.cells.items()
            if cell in ids and (key in keys or not cell.isdigit())
        )
        if names["movie"] and matches:
            [(key, _)] = matches.most_common(1)
            rows = {row.cells[key]: row.cells for row in table.rows if row.cells.get(key) in ids}
            return _kept_apart({i: facts_of(fields_of(cells, names)) for i, cells in rows.items()})
    cause = f"has no column of titles beside the ids that the reviews use, among {quoted(present)}"
    fix = "Name its columns title and id, and give the reviews' column with --id-column NAME"
    raise SiteError(Problem(file, cause, fix))


def _title_as_text(column: str) -> str | None:
    """Return the field that a column holds, but call a column of titles "text".

    The file readers expect reviews, and find a table's rows by looking for their text.
    """
    return "text" if field_of(column) in ("movie", "name") else field_of(column)


def _kept_apart(movies: dict[str, MovieFile]) -> dict[str, MovieFile]:
    """Add the id to the title of films that have the same title and no year, as in "Dune [42]"."""
    uses = Counter(fold(facts.title) for facts in movies.values() if facts.title and not facts.year)
    return {
        key: facts.model_copy(update={"title": f"{facts.title} [{one_line(key)}]"})
        if uses[fold(facts.title)] > 1 and not facts.year
        else facts
        for key, facts in movies.items()
    }

"""Tell whether a table's titles name films, or are the headlines of one film's reviews."""

from sitegen.errors import Problem, SiteError
from sitegen.sources import columns
from sitegen.sources.names import film_named, find_year
from sitegen.sources.records import Batch
from sitegen.support.slugs import fold


def holds_headlines(batch: Batch) -> bool:
    """Whether a table's "title" column seems to hold the reviews' headlines, and not film titles.

    The signs are several authors, few years and few repeated titles.
    """
    return _is_vague(batch) and _has_many_authors(batch) and _look_like_headlines(batch)


def check_one_movie(batch: Batch, title: str, fix: str) -> None:
    """Raise an error if a table that should be about the film `title` names several films."""
    rows = [record.fields for record in batch.public]
    if len(rows) < 2:
        return
    named = [(*film_named(row["movie"]), row.get("year", "")) for row in rows if "movie" in row]
    titles = [fold(name) for name, *_ in named]
    years = {year or find_year(written) for _, year, written in named} - {None}
    column = batch.columns.get("movie") if len(years) > 1 or len(set(titles)) > 1 else None
    if column and _is_vague(batch) and _look_like_headlines(batch):
        # Now and then a reviewer heads a review with the film's own title.
        share = titles.count(fold(title)) / len(titles)
        if share <= (0.2 if _has_many_authors(batch) else 0):
            column = None
    ids = {row["id"].partition("?")[0] for row in rows if "id" in row}
    if not named and len(ids) > 1:
        # A column named just "id" is the review's own, unless its values repeat.
        is_bare = columns.normal(batch.columns["id"]) == "id"
        texts = {row["text"] for row in rows if "id" in row}
        column = None if is_bare and len(ids) > len(texts) / 2 else batch.columns["id"]
    if column:
        cause = f"the column '{column}' names several movies"
        raise SiteError(Problem(batch.place, cause, fix))


def _is_vague(batch: Batch) -> bool:
    """Whether film titles come from a column named just "title" or "name", with no year column.

    Such a column could hold the reviews' headlines instead.
    """
    name = batch.columns.get("movie", "")
    is_plain = columns.is_title(name) or columns.normal(name) == "name"
    return is_plain and "year" not in batch.columns


def _has_many_authors(batch: Batch) -> bool:
    return len({record.fields.get("author") for record in batch.records}) > 1


def _look_like_headlines(batch: Batch) -> bool:
    named = [film_named(r.fields["movie"]) for r in batch.records if "movie" in r.fields]
    with_year = sum(year is not None for _, year in named)
    return len(set(named)) > 0.8 * len(named) and with_year <= 0.2 * len(named)

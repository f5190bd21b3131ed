"""Publish the site's figures as CSV files under data/."""

from collections.abc import Iterator

from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.site import SiteData
from sitegen.render.tables import COLUMNS, Rows, published_rows, table


def bundles(site: SiteData) -> Iterator[Bundle]:
    movies = site.collect_later(published_rows)
    for name in COLUMNS:
        path = f"data/{name}"
        yield Bundle.of(path, _table, name, movies, path=path, optional=True)


def _table(name: str, movies: Stored[list[Rows]]) -> Files:
    return {f"data/{name}": table(name, movies.load())}

"""The page that searches the words of the reviews, and its index."""

from collections.abc import Iterator

from sitegen.model import Profile
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files, Stored
from sitegen.render.movie.excerpts import published
from sitegen.render.pagefind import SearchDocument, index_files
from sitegen.render.site import SiteData
from sitegen.site.settings import Config
from sitegen.support.films import FilmName

_INDEX_FOLDER = "search/pagefind/"


def bundles(site: SiteData) -> Iterator[Bundle]:
    if site.theme.config.quotes != "none":
        yield site.theme.bundle("search.html", urls.SEARCH, optional=True)
        movies = site.collect_later(documents)
        yield Bundle.of("the search index", _index, movies, folder=_INDEX_FOLDER)


def documents(profile: Profile, config: Config) -> list[SearchDocument]:
    """Return the published text of a movie's reviews for the search index, without any spoilers."""
    movie = profile.card.movie
    return [
        SearchDocument(
            one.path,
            str(FilmName(movie.title, movie.year)),
            ", ".join(filter(None, [one.review.author, one.review.outlet])),
            one.analysis.language or "",
            one.headline() or "",
            text,
        )
        for one in published(profile, config)
        if (text := one.all_published())
    ]


def _index(movies: Stored[list[list[SearchDocument]]]) -> Files:
    files = index_files([document for movie in movies.load() for document in movie])
    return {_INDEX_FOLDER + name: data for name, data in files.items()}

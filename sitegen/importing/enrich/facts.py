"""The facts known about a film, and how to choose among films that have the same title."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sitegen.support.films import plain_words, title_key

IMDB_ID = re.compile(r"\btt\d{7,}\b")
MOST_LISTED = 5  # candidates named in one message

_TRAILING_YEAR = re.compile(r"(.+)[-_ ]((?:19|20)\d\d)")


class Facts(Struct, frozen=True):
    """A film's title, year, credits and ids. A fact that is not known is empty."""

    title: str = ""
    year: int | None = None
    director: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    genres: tuple[str, ...] = ()
    imdb_id: str = ""
    tmdb_id: int | None = None
    original_title: str = ""
    poster: str = ""  # a path from the table's folder, or a path at TMDB
    is_feature: bool = True  # False for what is known to be a short, a series or a video.

    @property
    def ids(self) -> set[str | int]:
        return {name for name in (self.imdb_id, self.tmdb_id) if name}

    @property
    def title_keys(self) -> set[str]:
        return {title_key(title) for title in (self.title, self.original_title) if title}

    def readings(self) -> list["Facts"]:
        """Return this film as it is, and also with a number that ends its title read as the year.

        For example, "dune-1984" may be the whole title, or may mean "dune" from 1984.
        """
        if not self.year and (dated := _TRAILING_YEAR.fullmatch(self.title)):
            return [self, replace(self, title=dated[1], year=int(dated[2]))]
        return [self]

    def __str__(self) -> str:
        year = f" ({self.year})" if self.year else ""
        director = f" by {self.director[0]}" if self.director else ""
        ids = [f'imdb_id = "{self.imdb_id}"'] if self.imdb_id else []
        ids += [f"tmdb_id = {self.tmdb_id}"] if self.tmdb_id else []
        return f"{self.title}{year}{director}" + (f" [{ids[-1]}]" if ids else "")


class NoMatchError(Exception):
    """None of the films in the table or service is certain to be the site's film."""

    def __init__(self, cause: str, candidates: Sequence[Facts] = ()) -> None:
        listed = "; ".join(map(str, candidates[:MOST_LISTED]))
        more = f"; and {len(candidates) - MOST_LISTED} more" if candidates[MOST_LISTED:] else ""
        super().__init__(f"{cause} {listed}{more}".strip())
        self.candidates = candidates


class AmbiguousError(NoMatchError):
    """Several films in the table or service could be the site's film."""

    def __init__(self, candidates: Sequence[Facts]) -> None:
        super().__init__("ambiguous: it could be", candidates)


def no_match(nearest: Sequence[Facts]) -> NoMatchError:
    return NoMatchError("no match; nearest:" if nearest else "no match", nearest)


def match(film: Facts, look_up: Callable[[Facts], Facts]) -> Facts:
    """Look a film up by its title. If that fails, treat a number at the title's end as the year."""
    as_written, *others = film.readings()
    try:
        return look_up(as_written)
    except NoMatchError as error:
        if not others or isinstance(error, AmbiguousError):
            raise
    return look_up(others[0])


def choose(film: Facts, namesakes: Sequence[Facts]) -> Facts:
    """Choose among films of one title by id, director and year, or raise NoMatchError."""
    possible = [record for record in namesakes if _may_be(film, record)]
    # The strongest test comes first. A test that no record passes is skipped.
    for evidence in (
        lambda record: film.ids & record.ids,
        lambda record: _share_a_name(film.director, record.director),
        lambda record: film.year and film.year == record.year,
        lambda record: film.year and record.is_feature,
    ):
        possible = [record for record in possible if evidence(record)] or possible
    if len(possible) != 1:
        raise AmbiguousError(possible) if possible else no_match(namesakes)
    return possible[0]


def _may_be(film: Facts, record: Facts) -> bool:
    if film.ids & record.ids:
        return True
    if (film.imdb_id and record.imdb_id) or (film.tmdb_id and record.tmdb_id):
        return False
    same_director = _share_a_name(film.director, record.director)
    if film.director and record.director and not same_director:
        return False
    # A festival and a general release often fall in different years.
    years_apart = abs(film.year - record.year) if film.year and record.year else 0
    return years_apart <= (1 if same_director else 0)


def _share_a_name(these: Sequence[str], those: Sequence[str]) -> bool:
    """Whether two credits name one person, allowing for "Wong Kar-wai" and "Kar Wai Wong"."""
    pairs = ((plain_words(one), plain_words(other)) for one in these for other in those)
    return any(a and b and (a[-1] == b[-1] or sorted(a) == sorted(b)) for a, b in pairs)

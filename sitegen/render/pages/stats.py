"""The page of figures about the whole site."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from sitegen.model import OVERALL, Card, Movie
from sitegen.profiles import ratings
from sitegen.profiles.ratings import Sums
from sitegen.render import taxonomies, urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.listings import Listing
from sitegen.render.site import SiteData
from sitegen.render.theme import Theme
from sitegen.render.translator import Translator
from sitegen.support.scales import GRADES, LETTERS, in_scale, top_of

_TOP = 8  # names in a list
_ENOUGH_MOVIES = 3  # rated, for the mean of a person, genre or decade
_MOST_PERIODS = 12


class StatsRow(Struct, frozen=True):
    """A person, genre or decade on the stats page, with its number of movies and mean rating."""

    name: str
    path: str | None
    movies: int
    rated: int
    mean: float | None  # of the movies' ratings, where enough have one


class Period(Struct, frozen=True):
    """A quarter, a year or several years, with the number and mean of its ratings."""

    name: str
    count: int  # of ratings
    mean: float | None  # where there are enough


def bundles(site: SiteData) -> Iterator[Bundle]:
    viewings = Counter(entry.seen.year for _, entry in site.whole_diary)
    arguments = site.theme, site.listings, dict(viewings)
    yield Bundle.of("the stats", _page, *arguments, path=urls.STATS, optional=True)


def _page(theme: Theme, listings: Sequence[Listing], viewings: dict[int, int]) -> Files:
    """Render the stats page. `viewings` has the number of diary entries in each year."""
    translator = theme.translator
    cards = [listing.card for listing in listings]
    movies = [card.movie for card in cards]
    rated = {one.slug: one.rating for one in listings if one.rating is not None}

    def row(path: str | None, name: str, members: Sequence[Movie]) -> StatsRow:
        own = ratings.sums([rated[movie.slug] for movie in members if movie.slug in rated])
        mean = own.mean if own.count >= _ENOUGH_MOVIES else None
        return StatsRow(name, path, len(members), own.count, mean)

    def rows(found: Iterable[taxonomies.NamedMovies]) -> list[StatsRow]:
        return [row(*term) for term in found if len(term.movies) > 1]

    decades: dict[int, list[Movie]] = {}
    for movie in movies:
        if movie.year:
            decades.setdefault(movie.year // 10 * 10, []).append(movie)
    people = {role: rows(found) for role, found in taxonomies.seen_again(movies).items()}
    merged = ratings.merge([listing.ratings for listing in listings])
    scale = ratings.scale_of_all(listing.ratings for listing in listings)
    usual = sum(rated.values()) / (len(rated) or 1)
    best_liked = {role: _best_liked(found, usual) for role, found in people.items()}

    def mean(share: float) -> str:
        """Format a mean rating from 0 to 1 in the site's scale, as "3.5" and not as "3.5/5"."""
        return translator.rating_number(in_scale(share, scale).partition("/")[0])

    return theme.page(
        "stats.html",
        urls.STATS,
        movies=len(cards),
        reviews=sum(card.reviews for card in cards),
        viewings=viewings,
        has_viewings=any(viewing.day for movie in movies for viewing in movie.viewings),
        rated=merged.all,
        mean=mean,
        top=None if scale == LETTERS else top_of(scale),
        is_out_of=scale.startswith("/"),
        histogram=_histogram(merged.by_percent, scale, translator),
        periods=_periods(merged.by_month, translator),
        years=Counter(movie.year for movie in movies if movie.year),
        decades=[
            row(None, translator.gettext("%(decade)ss", decade=decade), members)
            for decade, members in sorted(decades.items())
        ],
        genres=rows(taxonomies.genres(movies))[:_TOP],
        most_seen={role: found[:_TOP] for role, found in people.items()},
        best_liked={role: found for role, found in best_liked.items() if found},
        voices=_voices(cards),
        gaps=ratings.gaps(merged),
        least={
            "mean": ratings.ENOUGH_FOR_A_MEAN,
            "gap": ratings.ENOUGH_FOR_A_GAP,
            "movies": _ENOUGH_MOVIES,
        },
    )


def _best_liked(people: Iterable[StatsRow], usual: float) -> list[StatsRow]:
    """Return the people with the highest mean ratings. Any below the site's mean are left out."""
    liked = [row for row in people if row.mean and row.mean >= usual]
    return sorted(liked, key=lambda row: -(row.mean or 0))[:_TOP]


def _histogram(
    by_percent: dict[int, Sums], scale: str, translator: Translator
) -> list[tuple[str, int]]:
    """Count a site's ratings for a chart: by grade, by half a star, or by tenths of the scale."""
    if scale == LETTERS:
        grades = ratings.add_by((in_scale(n / 100, scale), part) for n, part in by_percent.items())
        usual = (grade for grade in reversed(GRADES) if grade in grades or grade in "ABCDF")
        return [(grade.replace("-", "−"), grades.get(grade, Sums()).count) for grade in usual]
    top = top_of(scale)
    is_stars = top in (3, 4, 5, 6)
    steps = int(2 * top) if is_stars else 10
    counts = ratings.add_by((max(int(steps * n / 100 + 0.5), 1), p) for n, p in by_percent.items())

    def label(step: int) -> str:
        if is_stars:
            return f"{step // 2 or ''}{'½' * (step % 2)}"
        return translator.rating_number(f"{step * top / steps:g}")

    return [(label(step), counts.get(step, Sums()).count) for step in range(1, steps + 1)]


def _periods(by_month: dict[int, Sums], translator: Translator) -> list[Period]:
    """Group the ratings by quarter, year or longer: the shortest that needs at most 12 periods."""
    if not by_month:
        return []
    first, last = min(by_month), max(by_month)
    fitting = (n for n in (3, 12, 24, 60, 120) if last // n - first // n < _MOST_PERIODS)
    months = next(fitting, 120)
    by_period = ratings.add_by((month // months, part) for month, part in by_month.items())
    periods = []
    for period in range(first // months, last // months + 1)[-_MOST_PERIODS:]:
        part, (year, month) = by_period.get(period, Sums()), divmod(period * months, 12)
        until = f"–{(year + months // 12 - 1) % 100:02}" if months > 12 else ""
        quarter = translator.gettext("%(year)s Q%(quarter)s", year=year, quarter=month // 3 + 1)
        name = quarter if months < 12 else f"{year}{until}"
        enough = part.count >= ratings.ENOUGH_FOR_A_MEAN
        periods.append(Period(name, part.count, part.mean if enough else None))
    return periods if sum(period.mean is not None for period in periods) > 1 else []


def _voices(cards: Iterable[Card]) -> list[tuple[str, int, int]]:
    """List each aspect with how many reviews praise and fault it, the most praised first."""
    praised, faulted = Counter[str](), Counter[str]()
    for card in cards:
        for id, score in card.aspects.items():
            praised[id] += score.praised
            faulted[id] += score.faulted
    rows = [(id, praised[id], faulted[id]) for id in praised + faulted if id != OVERALL]
    return sorted(rows, key=lambda row: (row[2] - row[1], row[0]))

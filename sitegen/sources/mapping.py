"""Which column of a table holds each field, by its name and by what its cells hold."""

import re
from collections.abc import Callable, Iterable, Mapping

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources import columns
from sitegen.sources.columns import candidates, field_of, normal, words_of
from sitegen.sources.dates import possible_days
from sitegen.sources.formats.table import NotReviewsError, Table
from sitegen.sources.ratings import is_rating, parse_label, parse_verdict

Samples = dict[str, list[str]]  # some filled cells of each column

_SAMPLE = 100  # cells
_MUST_BE_CLEAR = ("text", "rating", "label", "movie")
_NOT_TEXT = re.compile(r"true|false|yes|no|[\d.,/%+ -]+|https?://\S+", re.I)
_LIKE_RATING = re.compile(r"rai?t+ing|\brate\b|score|stars|sterne|grade|wertung", re.I)
_WITH_SCALE = re.compile(r"[\d.,]+ ?/ ?(?:4|5|10|100)|[★⭐]+½?☆*")


def _is_prose(cell: str) -> bool:
    return len(cell.split(maxsplit=3)) > 2 and not possible_days(cell)


def _is_date(cell: str) -> bool:
    return bool(possible_days(cell))


# A column gives way to the next likeliest if hardly a cell passes its field's test.
_FITS: dict[str | None, Callable[[str], object]] = {
    "text": lambda cell: not _NOT_TEXT.fullmatch(cell),
    "rating": lambda cell: is_rating(cell) or parse_verdict(cell),
    "label": lambda cell: parse_label(cell) or is_rating(cell),
    "date": lambda cell: re.search(r"\d\d", cell),
    "url": lambda cell: "://" in cell,
}
# For a name that we do not know: the words it needs one of, those it must lack, and a cell's test.
_LIKELY: dict[str, tuple[str, str, Callable[[str], object]]] = {
    "text": (
        "review reviews comment comments text critique",
        "private internal secret draft title headline summary synopsis reply response",
        _is_prose,
    ),
    "label": ("", "pred predicted prediction model auto vader", parse_verdict),
    "date": (
        "date time",
        "release birth death joined modified updated scraped expiry embargo deleted",
        _is_date,
    ),
    "url": (
        "url link href",
        "movie film imdb tmdb poster image img photo avatar trailer user author profile edit",
        _FITS["url"],
    ),
}


def choose_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """Return the column for each field. `chosen` holds those that the user named."""
    samples = _samples(table)
    found = _candidates(table, samples, {**_french_rating(samples), **chosen})
    _check(table, samples, found, chosen)
    names = {field: best[0] for field, best in found.items()}
    _settle_year(names, samples, chosen)
    if name := names.pop("name", None):
        is_movie = "movie" not in names and names.keys() & {"year", "author"}
        field = "movie" if is_movie or columns.is_letterboxd(table.columns) else "author"
        if field not in chosen:
            names.setdefault(field, name)
    return names


def text_columns(table: Table, chosen: Mapping[str, str]) -> list[str]:
    return _candidates(table, _samples(table), chosen).get("text", [])


def unread_ratings(table: Table, names: Mapping[str, str]) -> dict[str, str]:
    """Return a cell of each column that might hold the reviews' ratings, though it is not read."""
    return {
        name: cells[0]
        for name, cells in _samples(table).items()
        if cells and name not in names.values() and not is_of_the_movie(table, name, names, 1)
    }


def warn_of_rating(unread: Mapping[str, str], file: str, fix: str, report: Report) -> None:
    """Point out what may be a rating under a name that we do not know."""
    names = [
        name
        for name, value in unread.items()
        if (_LIKE_RATING.search(name) and is_rating(value))
        or (_WITH_SCALE.fullmatch(value) and not field_of(name))
    ]
    if names:
        either = " or ".join(f"'{name:.40}: {unread[name]:.20}'" for name in names[:5])
        report.warnings.append(Problem(file, f"{either} looks like a rating but is not read", fix))


def is_of_the_movie(table: Table, column: str, names: Mapping[str, str], repeats: int) -> bool:
    """Whether a column is the same in all of a film's rows, and that shows `repeats` times."""
    movie = names.get("movie") or names.get("id", "")
    pairs = [(row.cells.get(movie), row.cells[column]) for row in table.rows if column in row.cells]
    movies = len(dict(pairs))
    return len(set(pairs)) == movies and len(pairs) - movies >= repeats


def _samples(table: Table) -> Samples:
    samples: Samples = {name: [] for name in table.columns}
    for row in table.rows:
        for name, cell in row.cells.items():
            samples[name].append(cell)
    return {name: cells[:: len(cells) // _SAMPLE + 1] for name, cells in samples.items()}


def _share(cells: list[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(cell[:200])) for cell in cells) / len(cells) if cells else 0


def _candidates(table: Table, samples: Samples, chosen: Mapping[str, str]) -> dict[str, list[str]]:
    def fits(name: str) -> bool:
        field = field_of(name)
        if not samples[name]:
            return field == "text"  # an empty review never gives way to private notes
        return _share(samples[name], _FITS.get(field, bool)) > 0.1

    found = candidates(table.columns, chosen)
    for field in {"text", "date"} - chosen.keys():  # these are better unread than misread
        found.pop(field, None)
    fitting = candidates(filter(fits, table.columns), chosen)
    found |= {field: best for field, best in fitting.items() if field not in chosen}
    taken = {name for best in found.values() for name in best}
    for field in _LIKELY.keys() - chosen.keys():
        if field not in fitting or normal(fitting[field][0]) in columns.NOTES:
            others = [name for name in table.columns if name not in taken and not field_of(name)]
            likely = [name for name in others if _is_likely(field, name, samples[name])]
            if field == "label":
                names = {field: best[0] for field, best in found.items()}
                likely = [name for name in likely if not is_of_the_movie(table, name, names, 8)]
            found |= {field: likely} if likely else {}
    return dict(sorted(found.items(), key=lambda item: table.columns.index(item[1][0])))


def _is_likely(field: str, name: str, cells: list[str]) -> bool:
    needed, barred, test = _LIKELY[field]
    words = set(words_of(name))
    if (needed and words.isdisjoint(needed.split())) or not words.isdisjoint(barred.split()):
        return False
    return _share(cells, test) > (0.5 if needed else 0.9)


def _check(
    table: Table, samples: Samples, found: dict[str, list[str]], chosen: Mapping[str, str]
) -> None:
    def problem(cause: str, field: str) -> Problem:
        fix = f"Name it in the header row, or give sitegen import --{field}-column NAME"
        return Problem(table.file, cause, fix, table.line)

    listing = _quoted(table.columns[:30], ", ")
    problems = [
        problem(f"there is no column '{name}' among {listing}", field)
        for field, name in chosen.items()
        if name and field not in found
    ]
    if "text" not in found and not problems:
        taken = {name for field in found.keys() - {"summary"} for name in found[field]}
        has_prose = any(_share(samples[name], _is_prose) > 0.5 for name in samples.keys() - taken)
        if "rating" in found and not has_prose:
            raise only_ratings(table)
        cause = f"no column is named as the review's text: {listing}"
        raise NotReviewsError(problem(cause, "text"))
    for field in _MUST_BE_CLEAR:
        rivals = found.get(field, [])
        if (
            rivals[1:]
            and len({tuple(r.cells.get(name) for r in table.rows) for name in rivals}) > 1
        ):
            problems.append(problem(f"the {field} could be in {_quoted(rivals, ' or ')}", field))
    if problems:
        raise SiteError(*problems)


def only_ratings(table: Table) -> NotReviewsError:
    fix = "Use an export that has the reviews' text, or give sitegen import --text-column NAME"
    return NotReviewsError(Problem(table.file, "has ratings but no reviews", fix))


def _quoted(names: Iterable[str], joint: str) -> str:
    return joint.join(f"'{name.strip():.40}'" for name in names if name.strip())


def _french_rating(samples: Samples) -> dict[str, str]:
    """A column named "Note" holds ratings if most of its cells do, and no other is named so."""
    notes = [name for name in samples if normal(name) == "note"]
    if (
        notes
        and "rating" not in map(field_of, samples)
        and _share(samples[notes[0]], is_rating) > 0.5
    ):
        return {"rating": notes[0]}
    return {}


def _settle_year(names: dict[str, str], samples: Samples, chosen: Mapping[str, str]) -> None:
    """Beside people and titles, a "year" that holds whole dates says when each person wrote."""
    year = names.get("year", "")
    has_people = names.keys() & {"author", "name"}
    is_vague = has_people and normal(names.get("movie", "")) in columns.TITLES
    is_free = normal(year) == "year" and "year" not in chosen
    if is_vague and is_free and _share(samples[year], _is_date) > 0.5:
        names.setdefault("date", names.pop("year"))

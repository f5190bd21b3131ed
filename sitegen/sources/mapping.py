"""Choose which of a table's columns holds the review's text, its rating and each other field.

The choice depends on the columns' names and cells. If it is unclear, the user gets a `Question`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from sitegen.errors import Choice, Kind, Problem, Question, Report, SiteError
from sitegen.sources import columns
from sitegen.sources.columns import Rank, meanings, normal
from sitegen.sources.dates import parse_day, possible_days
from sitegen.sources.formats.table import NotReviewsError, Table
from sitegen.sources.ratings import is_rating, parse_label, parse_verdict

Samples = dict[str, list[str]]  # some filled cells of each column
Candidates = dict[str, dict[str, Rank]]  # for each field its columns, the likeliest first
CellTest = Callable[[str], object]

_SAMPLE_SIZE = 100  # cells
_MOST_CHOICES = 12
_ONLY_FOR_ENRICH = {"original_title", "imdb_id", "tmdb_id", "poster"}
_NOT_TEXT = re.compile(r"true|false|yes|no|[\d.,/%+ -]+|https?://\S+", re.I)
_WITH_SCALE = re.compile(r"[\d.,]+ ?/ ?(?:4|5|10|100)|[★⭐]+½?☆*")
_HOST = re.compile(r"^https?://[^/]+(?=/.)")
_AVERAGE = re.compile(r"\d+[.,](?![05]0*$)\d+")  # One person rarely gives 7.3.


def _is_prose(cell: str) -> bool:
    """Whether a table cell looks like a sentence, and not like a single word or a date.

    It must have three words or more, end like a sentence, or be in a script such as Chinese.
    """
    is_sentence = cell.endswith((".", "!", "?")) and cell[:1].isalpha()
    has_no_spaces = len(cell) > 6 and min(cell[:4]) > "\u2e7f"  # East Asian scripts start there.
    is_long = len(cell.split(maxsplit=3)) > 2
    return (is_long or is_sentence or has_no_spaces) and not possible_days(cell)


def _is_long(cell: str) -> bool:
    """Whether a cell has more words than a name would."""
    return len(cell.split(maxsplit=5)) > 5


def _is_link(cell: str) -> bool:
    return "://" in cell


# A column with a known name is passed over if hardly any of its cells pass its field's test.
_MAY_BE: dict[str, CellTest] = {
    "text": lambda cell: not _NOT_TEXT.fullmatch(cell),
    "rating": lambda cell: is_rating(cell) or parse_verdict(cell),
    "label": lambda cell: parse_label(cell) or is_rating(cell),
    "date": re.compile(r"\d\d").search,
    "watched": re.compile(r"\d\d").search,
    "url": _is_link,
}
# A column whose name is unknown or has several meanings needs most cells to pass a stricter test.
_LOOKS_LIKE: dict[str, CellTest] = {
    "text": _is_prose,
    "rating": is_rating,
    "date": possible_days,
    "url": _is_link,
    "cast": lambda cell: "," in cell,
}


def choose_columns(
    table: Table, chosen: Mapping[str, str], report: Report, is_diary: bool = False
) -> dict[str, str]:
    """Return the column of a table that holds each field, such as "text" or "rating".

    `chosen` holds the columns that the user named. With `is_diary`, the table may list films that
    were seen, with no text.
    """
    samples = samples_of(table)
    found = _candidates(samples, chosen)
    _check_text(table, samples, found, chosen, is_diary)
    names = {field: next(iter(ranked)) for field, ranked in found.items()}
    _assign_name_column(names, table, chosen)
    _check_ties(table, samples, found)
    choosers = {"rating": _choose_rating, "label": _choose_label, "date": _choose_date}
    for field, choose in choosers.items():
        if field not in chosen and names.pop(field, ""):
            name, doubt = choose(table, samples, found[field], names)
            if name:
                names[field] = name
            if doubt and (doubt.is_required or "label" not in found):
                report.warnings.append(doubt)
    _move_dates_from_year(names, samples, chosen)
    order = {name: index for index, name in enumerate(table.columns)}
    return dict(sorted(names.items(), key=lambda item: order[item[1]]))


def choose_keys(values: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Return the key of a post's front matter that holds each field, such as "rating".

    Only keys with a known name are used, and those that the user named in `chosen`.
    """
    found = _candidates({key: [value] for key, value in values.items()}, chosen)
    best = {field: next(iter(ranked.items())) for field, ranked in found.items()}
    if "rating" in best and "rating" not in chosen and _is_average(best["rating"][0], values):
        del best["rating"]
    return {field: key for field, (key, rank) in best.items() if rank is not Rank.HINTED}


def text_columns(table: Table, chosen: Mapping[str, str]) -> list[str]:
    """Return the columns that could hold the reviews' text, the likeliest first."""
    return list(_candidates(samples_of(table), chosen).get("text", ()))


def may_hold_viewings(table: Table, chosen: Mapping[str, str]) -> bool:
    """Whether a table may list watched films: it has film titles, and also ratings or dates."""
    fields = _candidates(samples_of(table), chosen).keys()
    return bool(fields & {"movie", "name"} and fields & {"rating", "watched", "date"})


def unread_rating_keys(values: Mapping[str, str]) -> list[str]:
    """Return the front matter keys that may hold a rating, but are too uncertain to be read."""
    return [k for k in values if _is_hinted("rating", k, [values[k]]) or _is_average(k, values)]


def ask_about_language(table: Table, name: str) -> Question | None:
    """Return a question: does a "language" column describe each review, or its film?

    Only a column of different full names, such as "French" and "Hindi", is in doubt.
    """
    samples = samples_of(table)
    has_full_names = any(cell.isalpha() and len(cell) > 3 for cell in samples[name])
    if len(set(samples[name])) < 2 or not has_full_names:
        return None
    cause = f"'{name}' is read as the language of each review, but may be that of its movie"
    return _ask_whether(table, "language", name, cause, samples, is_required=False)


def is_per_film(table: Table, column: str, names: Mapping[str, str], repeats: int) -> bool:
    """Whether all rows about the same film have the same value in a column.

    Such a column describes the film and not the review. The answer is False unless at least
    `repeats` rows are about a film that an earlier row is also about.
    """
    movie = names.get("movie") or names.get("id", "")
    pairs = [(row.cells.get(movie), row.cells[column]) for row in table.rows if column in row.cells]
    movies = len(dict(pairs))
    return len(set(pairs)) == movies and len(pairs) - movies >= repeats


def samples_of(table: Table) -> Samples:
    """Return up to a hundred filled cells of each column, spread evenly over the table."""
    samples: Samples = {name: [] for name in table.columns}
    for row in table.rows:
        for name, cell in row.cells.items():
            samples[name].append(cell)
    return {name: cells[:: len(cells) // _SAMPLE_SIZE + 1] for name, cells in samples.items()}


def column_choices(field: str, names: Iterable[str], samples: Samples) -> tuple[Choice, ...]:
    """Return the options to offer when asking the user which column holds, say, the rating.

    Each option shows a column's name and a few of its values.
    """
    return tuple(
        Choice(f"{name.strip():.40}: {examples(samples[name])}", f"--{field}-column", name)
        for name in list(names)[:_MOST_CHOICES]
    )


def examples(cells: Iterable[str]) -> str:
    """Return a column's first three distinct values, shortened and joined, to show in a message."""
    first = (_HOST.sub("", cell[:200]) for cell in list(dict.fromkeys(cells))[:3])
    shown = [" ".join(cell.split()) for cell in first]
    return " | ".join(cell if len(cell) <= 30 else f"{cell[:29]}…" for cell in shown)


def looks_like(field: str, cells: list[str]) -> bool:
    """Whether most of a column's cells could be values of a field such as "rating" or "date"."""
    return _share(cells, _LOOKS_LIKE[field]) > 0.5


def may_name_films(cells: list[str]) -> bool:
    """Whether a column could hold film titles: most cells are short, and not numbers or dates."""

    def is_title(cell: str) -> bool:
        return len(cell) < 150 and bool(_MAY_BE["text"](cell) or _is_link(cell))

    return _share(cells, is_title) > 0.8 and _share(cells, possible_days) < 0.5


def quoted(names: Iterable[str], joint: str = ", ") -> str:
    """Join up to thirty column names for a message, each in quotes."""
    return joint.join([f"'{name.strip():.40}'" for name in names if name.strip()][:30])


def only_ratings(table: Table, what: str = "ratings") -> NotReviewsError:
    fix = "Give sitegen import --diary to keep them, or --text-column NAME if it does have reviews"
    return NotReviewsError(Problem(table.file, f"has {what} but no reviews", fix))


def _share(cells: list[str], test: CellTest) -> float:
    return sum(bool(test(cell[:200])) for cell in cells) / len(cells) if cells else 0


def _candidates(samples: Samples, chosen: Mapping[str, str]) -> Candidates:
    """Return the columns that could hold each field, such as "rating", the likeliest first."""
    named = {field: columns.find(wanted, samples) for field, wanted in chosen.items()}
    taken = {name for names in named.values() for name in names}
    fitting: Candidates = defaultdict(dict)
    unfit: Candidates = defaultdict(dict)
    for name, cells in samples.items():
        if name in taken:
            continue
        if field := _field_by_name(name, cells):
            # An empty review column still counts, so that private notes never take its place.
            fits = _share(cells, _MAY_BE.get(field, bool)) > 0.1 if cells else field == "text"
            (fitting if fits else unfit)[field][name] = meanings(name)[field]
            continue
        for field in ("text", "rating", "label", "date", "url"):
            if _is_hinted(field, name, cells):
                fitting[field][name] = Rank.HINTED
    # A rating that cannot be read is kept, so that it is reported later.
    found = {f: ranked for f, ranked in unfit.items() if f not in ("text", "date", "movie")}
    found |= fitting
    if Rank.HINTED in found.get("text", {}).values():
        found["text"] = {n: rank for n, rank in found["text"].items() if not columns.is_notes(n)}
    found |= {field: dict.fromkeys(names, Rank.SPECIFIC) for field, names in named.items()}
    return {
        field: dict(sorted(ranked.items(), key=lambda item: item[1]))
        for field, ranked in found.items()
        if ranked
    }


def _field_by_name(name: str, cells: list[str]) -> str | None:
    """Return the field that a column's name means. If it has several meanings, the cells decide."""
    fields = [field for field in meanings(name) if field not in _ONLY_FOR_ENRICH]
    for field in fields if len(fields) > 1 else ():
        if field in _LOOKS_LIKE and looks_like(field, cells):
            return field
    return fields[0] if fields else None


def _is_hinted(field: str, name: str, cells: list[str]) -> bool:
    """Whether an unknown column seems to hold `field`, judging by its name and its values."""
    if columns.is_known(name) or columns.rules_out(field, name):
        return False
    if field == "label":
        return _share(cells, parse_verdict) > 0.9
    if field == "rating" and _share(cells, _WITH_SCALE.fullmatch) > 0.5:
        return True
    return columns.hints_at(field, name) and looks_like(field, cells)


def _is_average(key: str, values: Mapping[str, str]) -> bool:
    """Whether a key is like "movie.rating: 7.3", which is probably an average of many ratings."""
    is_of_film = meanings(key).get("rating") is Rank.OF_THE_FILM
    return is_of_film and bool(_AVERAGE.fullmatch(values[key]))


def _check_text(
    table: Table, samples: Samples, found: Candidates, chosen: Mapping[str, str], is_diary: bool
) -> None:
    """Raise an error if a table has no column of review text, or lacks a column the user named."""
    listing = quoted(table.columns)
    for field, name in chosen.items():
        if name and field not in found:
            cause = f"there is no column '{name}' among {listing}"
            raise SiteError(Problem(table.file, cause, _fix(field), table.line))
    if "text" in found or (is_diary and "text" in chosen):
        return
    taken = {name for field in found.keys() - {"summary"} for name in found[field]}
    free = [name for name in samples if name not in taken]
    prose = [name for name in free if _share(samples[name], _is_prose) > 0.5]
    # On some sites, a column named "critic" holds the review.
    prose += [name for name in found.get("author", ()) if _share(samples[name], _is_long) > 0.5]
    if any(map(_is_long, prose)) and any(is_rating(n) or possible_days(n) for n in table.columns):
        cause = "the first row looks like a review"
        fix = "Add a header row, such as film,rating,review"
        raise NotReviewsError(Problem(table.file, cause, fix, table.line))
    if is_diary and not prose and found.keys() & {"rating", "watched", "date"}:
        return
    if found.keys() & {"rating", "watched"} and not prose:
        raise only_ratings(table, "ratings" if "rating" in found else "viewings")
    words = [name for name in free if _share(samples[name], _MAY_BE["text"]) > 0.5]
    cause = f"no column is named as the review's text: {listing}"
    choices = column_choices("text", prose or words, samples)
    choices += (Choice("there is none", "--text-column", ""),) if is_diary else ()
    raise NotReviewsError(
        Question(table.file, cause, _fix("text"), table.line, Kind.SKIPPED, choices)
    )


def _check_ties(table: Table, samples: Samples, found: Candidates) -> None:
    """Raise an error that asks the user to choose, if two columns fit one field equally well.

    The fields checked are the review's text, its movie, its rating and its positive/negative label.
    """
    questions = []
    for field in ("text", "movie", "rating", "label"):
        ranked = found.get(field, {})
        best = [name for name, rank in ranked.items() if rank == min(ranked.values())]
        is_settled_later = field in ("rating", "label") and best and ranked[best[0]] > Rank.LAST
        if not is_settled_later and len(tied := _different(table, best)) > 1:
            questions.append(_ask_which(table, field, tied, samples))
    if questions:
        raise SiteError(*questions)


def _choose_rating(
    table: Table, samples: Samples, ranked: Mapping[str, Rank], names: Mapping[str, str]
) -> tuple[str | None, Question | None]:
    """Choose the column with the reviewer's own rating. Also return a question if in doubt."""
    best = next(iter(ranked))
    if ranked[best] is Rank.SPECIFIC:
        return best, None

    def is_the_films(name: str) -> bool:
        return ranked[name] is Rank.OF_THE_FILM or is_per_film(table, name, names, repeats=3)

    known = [name for name in ranked if ranked[name] is not Rank.HINTED]
    own = _different(table, [name for name in ranked if not is_the_films(name)])
    if len(own) == 1 and own[0] in known:
        return own[0], None
    if len(own) > 1 or (own and known):
        rivals = own if len(own) > 1 else [*known, *own]
        safest = best if ranked[best] <= Rank.LAST else None
        return safest, _ask_which(table, "rating", rivals, samples)
    if known and not _share(samples[best], _AVERAGE.fullmatch):
        return best, None
    if known:
        cause = f"'{best}' could be the reviewer's rating, or an average of other people's"
        return None, _ask_whether(table, "rating", best, cause, samples, is_required=True)
    if unread := [name for name in own if not is_per_film(table, name, names, repeats=1)]:
        name = unread[0]
        cause = f"'{name:.40}: {samples[name][0]:.20}' looks like a rating but is not read"
        return None, _ask_whether(table, "rating", name, cause, samples, is_required=False)
    return None, None


def _choose_label(
    table: Table, samples: Samples, ranked: Mapping[str, Rank], names: Mapping[str, str]
) -> tuple[str | None, Question | None]:
    """Choose the column that says whether each review is positive or negative.

    A column with an unknown name is not chosen if it has one value for all reviews of a film.
    """
    best = next(iter(ranked))
    if ranked[best] is not Rank.HINTED:
        return best, None
    varying = [name for name in ranked if not is_per_film(table, name, names, repeats=8)]
    own = _different(table, varying)
    if len(own) > 1:
        raise SiteError(_ask_which(table, "label", own, samples))
    return next(iter(own), None), None


def _choose_date(
    table: Table, samples: Samples, ranked: Mapping[str, Rank], _names: Mapping[str, str]
) -> tuple[str | None, Question | None]:
    """Choose the column with the review's date. Also return a question if it is in doubt."""
    dated = [name for name in ranked if ranked[name] is not Rank.LAST]
    best = next(iter(ranked))
    if ranked[best] is Rank.SPECIFIC or not dated:
        return best, None
    if ranked[best] is Rank.LAST:
        dated.insert(0, best)
    if all(_have_same_days(table, best, name) for name in dated[1:_MOST_CHOICES]):
        # Of copies, take the one in which the order of day and month is clearest.
        return max(dated[:_MOST_CHOICES], key=lambda name: _share(samples[name], parse_day)), None
    return best, _ask_which(table, "date", dated, samples)


def _have_same_days(table: Table, one: str, other: str) -> bool:
    """Whether two date columns differ by at most a day in each row, as two time zones would."""
    pairs = ((row.cells.get(one), row.cells.get(other)) for row in table.rows)
    return all(
        any(abs((a - b).days) <= 1 for a in possible_days(first) for b in possible_days(second))
        for first, second in pairs
        if first and second
    )


def _different(table: Table, names: list[str]) -> list[str]:
    """Return the columns, leaving out each one whose cells are the same as an earlier one's."""
    if len(names) < 2:
        return names
    distinct: dict[object, str] = {}
    for name in names[:_MOST_CHOICES]:
        distinct.setdefault(tuple(row.cells.get(name) for row in table.rows), name)
    return list(distinct.values())


def _ask_which(table: Table, field: str, rivals: list[str], samples: Samples) -> Question:
    choices = column_choices(field, rivals, samples)
    if field not in ("text", "movie"):
        choices += (Choice("none of them", f"--{field}-column", ""),)
    cause = f"the {field} could be in {quoted(rivals, ' or ')}"
    return Question(table.file, cause, _fix(field), table.line, choices=choices)


def _ask_whether(
    table: Table, field: str, name: str, cause: str, samples: Samples, is_required: bool
) -> Question:
    unread = Choice("leave it unread", f"--{field}-column", "")
    choices = (*column_choices(field, [name], samples), unread)
    return Question(table.file, cause, _fix(field), choices=choices, is_required=is_required)


def _fix(field: str) -> str:
    return f"Name it in the header row, or give sitegen import --{field}-column NAME"


def _assign_name_column(names: dict[str, str], table: Table, chosen: Mapping[str, str]) -> None:
    """Record in `names` whether a column called "name" holds film titles or reviewers' names."""
    if name := names.pop("name", None):
        is_movie = "movie" not in names and names.keys() & {"year", "author"}
        field = "movie" if is_movie or columns.is_letterboxd(table.columns) else "author"
        if field not in chosen:
            names.setdefault(field, name)


def _move_dates_from_year(
    names: dict[str, str], samples: Samples, chosen: Mapping[str, str]
) -> None:
    """Use a column called "year" as the date of the review, if the column holds full dates.

    This is done only if the table also has an author column and a column named just "title".
    """
    year = names.get("year", "")
    is_vague = "author" in names and columns.is_title(names.get("movie", ""))
    is_free = normal(year) == "year" and "year" not in chosen
    if is_vague and is_free and _share(samples[year], possible_days) > 0.5:
        names.setdefault("date", names.pop("year"))

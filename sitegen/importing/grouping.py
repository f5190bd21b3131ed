"""Group the posts and rows of an import by the film that they are about."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from sitegen.errors import Kind, Report
from sitegen.importing.incoming import ImportRecord
from sitegen.importing.store import ReviewStore
from sitegen.sources.movies import MovieFile
from sitegen.sources.names import split_year
from sitegen.support.films import FilmName, title_key
from sitegen.support.slugs import fold, short_hash


class FilmRecords(NamedTuple):
    """The posts and rows that an import holds about one film."""

    film: FilmName
    public: list[ImportRecord]
    private: list[ImportRecord]

    def facts(self) -> MovieFile:
        """Combine what the film's public reviews say about the film, such as its year and director.

        Each value comes from the first review that gives it. The tags come from all of the reviews.
        """
        facts = list({id(one.facts): one.facts for one in self.public}.values())
        if len(facts) == 1:
            return facts[0]
        values = {
            key: value for one in reversed(facts) for key, value in vars(one).items() if value
        }
        tags = tuple(dict.fromkeys(tag for one in facts for tag in one.tags))
        return facts[0].model_copy(update=values | {"tags": tags})

    def checksum(self, source: str) -> str:
        """Hash the film's public reviews, so that the next import can skip it if none changed."""
        parts = [source, json.dumps(self.facts().model_dump(exclude_defaults=True), default=str)]
        for one in self.public:
            parts += [one.origin, str(one.scale), *chain(*one.record.fields.items())]
        parts += sorted(self.public[0].stated or ())
        return short_hash(*parts)


def by_film(
    records: Sequence[ImportRecord], store: ReviewStore, report: Report
) -> list[FilmRecords]:
    """Group posts and rows by film. Report and leave out any whose title fits several films."""
    by_name = defaultdict(list)
    for one in records:
        by_name[one.facts.title, one.facts.year].append(one)
    names = {written: _name(*written) for written in by_name}
    years: dict[str, set[int | None]] = defaultdict(set)
    for written, name in names.items():
        if name.year and not all(one.record.is_private for one in by_name[written]):
            years[fold(name.title)].add(name.year)

    groups: dict[tuple[str, int | None], FilmRecords] = {}
    for written, found in by_name.items():
        title, year = names[written]
        if not year:
            year, *others = _possible_years(years.get(fold(title), set()), store.years_of(title))
            if others:
                _report_ambiguity(found, [year, *others], report)
                found, year = [one for one in found if one.record.is_private], None
        key = (title_key(title) if year else fold(title), year)
        group = groups.setdefault(key, FilmRecords(FilmName(title, year), [], []))
        for one in found:
            (group.private if one.record.is_private else group.public).append(one)
    return list(groups.values())


def _name(title: str, year: int | None) -> FilmName:
    bare_title, year_in_title = split_year(title)
    return FilmName(bare_title, year or year_in_title)


def _possible_years(in_source: set[int | None], on_site: set[int | None]) -> list[int | None]:
    """Return the possible years of a film that an imported review names without a year.

    They are the years of the films with that title in the same import, or else on the site.
    """
    if len(in_source) == 1:
        return list(in_source)
    return [None] if None in on_site else sorted(in_source or on_site, key=str) or [None]


def _report_ambiguity(found: list[ImportRecord], years: list[int | None], report: Report) -> None:
    for one in (one for one in found if not one.record.is_private):
        cause = f"'{one.facts.title}' could be the film of {' or '.join(map(str, years))}"
        fix = "Add its year in brackets after the title"
        report.errors.append(one.record.problem(cause, fix, Kind.LEFT_OUT))

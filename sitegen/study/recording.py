"""Merge the figures of several experiments, and write them to results.json."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from sitegen.site.results import RESULTS_FILE, Results
from sitegen.support.atomic import replacing
from sitegen.support.resources import DATA

SHIPPED_RESULTS = DATA / RESULTS_FILE
# Two rows are the same measurement if these fields are equal.
_IDENTITY = {
    "runs": attrgetter("section"),
    "datasets": attrgetter("id"),
    "results": attrgetter("dataset", "method"),
    "held_out": attrgetter("dataset", "method"),
    "aspects": attrgetter("dataset", "with_overall", "method"),
    "opinions": attrgetter("dataset", "level", "kind", "aspect", "method"),
    "sweep": attrgetter("dataset", "verb_weight"),
    "curves": attrgetter("dataset", "method"),
    "transfer": attrgetter("method", "trained_on", "dataset"),
    "replications": attrgetter("id"),
    "speed": attrgetter("method"),
}


def write_results(path: Path, results: Results) -> None:
    """Write results.json with one row on each line, so that its diffs are easy to read."""
    parts = [b'"format": %d' % results.format]
    for name in _IDENTITY:
        rows = b",".join(b"\n" + msgspec.json.encode(row) for row in getattr(results, name))
        parts.append(b'"%s": [%s\n]' % (name.encode(), rows))
    with replacing(path) as partial:
        partial.write_bytes(b"{\n%s\n}\n" % b",\n".join(parts))


def merge(*parts: Results) -> Results:
    """Combine results, and sort the rows. If two rows are the same measurement, keep the later."""

    def rows(name: str, identity: Callable[[Any], Any]) -> Any:
        latest = {identity(row): row for part in parts for row in getattr(part, name)}
        return tuple(latest[key] for key in sorted(latest))

    return Results(**{name: rows(name, identity) for name, identity in _IDENTITY.items()})


def without(results: Results, datasets: Iterable[str]) -> Results:
    """Return a copy of the results without the named datasets, which must be user-defined ones."""
    gone = set(datasets)
    return msgspec.structs.replace(
        results,
        datasets=tuple(row for row in results.datasets if row.id not in gone),
        results=tuple(row for row in results.results if row.dataset not in gone),
        opinions=tuple(row for row in results.opinions if row.dataset not in gone),
        sweep=tuple(row for row in results.sweep if row.dataset not in gone),
    )

"""The changes that an import makes, and the lines that report them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sitegen.support.plurals import counted

MOST_LISTED = 20  # lines of one kind

ChangeKind = Literal["added", "updated", "moved", "withdrawn", "kept", "known", "absent", "filled"]


class Change(NamedTuple):
    """What an import did to one review, or to one film's movie.toml."""

    outcome: ChangeKind
    film: str  # as in "Dune (1984)"
    path: str  # of the file, from the site's root
    detail: str = ""
    is_viewing: bool = False


def count_entries(changes: Sequence[Change]) -> str:
    """Return text like "2 reviews and 1 viewing" for the reviews and diary entries changed."""
    viewings = sum(change.is_viewing for change in changes)
    return reviews_and_viewings(len(changes) - viewings, viewings)


def reviews_and_viewings(reviews: int, viewings: int) -> str:
    parts = [counted(reviews, "review")] if reviews or not viewings else []
    return " and ".join(parts + ([counted(viewings, "viewing")] if viewings else []))


def describe(changes: Sequence[Change], dry_run: bool) -> Iterator[str]:
    """Yield the lines that tell the user what an import has changed.

    Long lists are cut short, except in a dry run. Reviews that were taken off the site, or that
    have gone from the source, are always listed in full.
    """
    added = defaultdict(list)
    for change in (change for change in changes if change.outcome == "added"):
        added[change.film, change.path.rpartition("/")[0]].append(change)
    lines = {"added": [f"{f}: {count_entries(new)} in {p}/" for (f, p), new in added.items()]}
    for outcome, wording in {
        "updated": "updated ({})",
        "moved": "moved {}",
        "filled": "filled in {}",
        "withdrawn": "withdrawn ({})",
        "absent": "no longer in the source ({})",
    }.items():
        found = (change for change in changes if change.outcome == outcome)
        lines[outcome] = [f"{change.path}: {wording.format(change.detail)}" for change in found]
    for outcome, alike in lines.items():
        listed = alike if dry_run or outcome in ("withdrawn", "absent") else alike[:MOST_LISTED]
        yield from listed
        if more := len(alike) - len(listed):
            yield f"... and {more:,} more like these"
    if lines["absent"]:
        yield "What is no longer in the source stays until you delete it or set draft: true."

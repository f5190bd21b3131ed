"""List the imported reviews that their source no longer holds. They stay on the site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from sitegen.importing.changes import Change
from sitegen.importing.incoming import ImportRecord
from sitegen.importing.staging import Copy
from sitegen.importing.viewing_pairs import is_viewing
from sitegen.sources.dates import parse_day

_QUOTED = 50  # characters of each review


def absent_reviews(
    copies: Iterable[Copy], seen: set[Copy], records: Sequence[ImportRecord]
) -> Iterator[Change]:
    """Yield a message for each review on the site that is no longer in the file it came from.

    If more than half of a file's reviews are missing, the user is probably importing only some of
    them, so nothing is listed for that file.
    """
    by_source = defaultdict(set)
    for copy in copies:
        for old in copy.sightings:
            by_source[old["source"]].add(copy)
    absent = set[Copy]()
    for its_copies in by_source.values():
        if len(missing := its_copies - seen) <= len(its_copies) / 2:
            absent |= {copy for copy in missing if not copy.is_hidden}
    if not absent:
        return
    # A feed holds only the latest reviews, so older ones are not missing from it.
    dates = (one.record.fields.get("date", "") for one in records if one.is_from_feed)
    since = min(filter(None, map(parse_day, dates)), default=None)
    for copy in sorted(absent, key=lambda copy: copy.path):
        for _, review in copy.folder.reviews_in(copy.file):
            if not (since and review.day and review.day < since):
                opening = shorten(review.text, _QUOTED, placeholder="...")
                detail = "a viewing" if is_viewing(copy) else f'"{opening}"'
                yield Change("absent", str(copy.folder.film), copy.path, detail)

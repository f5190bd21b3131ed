"""Copies made under format 1 of the ledger, which kept only hashes of their texts and links."""

import html
import re

from msgspec.structs import replace

from sitegen.importing.incoming import Incoming, Source, document
from sitegen.importing.ledger import checksum
from sitegen.importing.matching import Keys, keys_of, likeness_of, pair_up
from sitegen.importing.staging import StagedFolder
from sitegen.sources.reviews import fingerprint, label_of, rating_tells_apart
from sitegen.support.slugs import fold, short_hash

_UNKNOWN = "-"  # equals no checksum, so the copy is kept and reported
_OPENING = 40  # letters
_FRONT_MATTER = re.compile(
    r'(?:---\n(?:(?:rating|label|author|date|url): ".*"\n|spoiler: true\n)+---\n\n)?'
)


def adopt(
    arrivals: dict[int, Incoming], seen: set[str], folder: StagedFolder
) -> dict[int, tuple[str, str]]:
    """Pair arrivals with what format 1 has seen, and take those hashes out of `seen`.

    Return each one's file, and the checksum that its source is taken to have had.
    """
    marks = {_file_name(mark): mark for mark in seen}
    copies = {file: read[0] for file in marks if arrivals and (read := folder.read(file))}
    incoming = list(arrivals.values())
    pairs = pair_up(
        list(map(_keys, incoming)),
        {file: [*_keys(copy), marks[file]] for file, copy in copies.items()},
        lambda n, file: likeness_of(incoming[n].review.text, copies[file].review.text),
    )
    seen -= {marks[file] for file in pairs.values()}
    adopted = {}
    for n, (place, arrival) in enumerate(arrivals.items()):
        own = _marks(arrival)
        named = sorted(map(_file_name, own & seen), key=lambda file: (file not in copies, file))
        if not (file := pairs.get(n) or next(iter(named), None)):
            continue
        copy = copies.get(file)
        if copy and _is_untouched(folder.files[file], marks[file], copy, arrival):
            adopted[place] = file, checksum(folder.files[file])
        elif marks[file] in own and not (copy and marks[file] in _marks(copy)):
            adopted[place] = file, checksum(document(arrival))  # only the curator has changed it
        else:
            adopted[place] = file, _UNKNOWN
        seen -= own
    return adopted


def _file_name(mark: str) -> str:
    return f"review-{mark}.md"


def _marks(incoming: Incoming) -> set[str]:
    """Return the hashes that format 1 may have kept. It left some fields as they were written."""
    review, fields = incoming.review, incoming.record.fields
    url = review.url if review.url == fields.get("url") else None  # it had a space
    dates = {review.date, fields.get("date"), None}
    forms = [review, *(replace(review, url=url, date=date) for date in dates)]
    links = (short_hash("link", f.url, fold(f.author or ""), f.date) for f in forms if f.url)
    return {*map(fingerprint, forms), *links}


def _keys(incoming: Incoming) -> Keys:
    """Return keys that need no source path or id, for a copy and an arrival alike.

    Format 1 read some marks and accents otherwise, so a text is also known by its first letters.
    """
    review = incoming.review
    letters = re.sub("[^a-z]", "", review.text[:500].lower())[:_OPENING]
    opening = letters and short_hash("opening", letters, fold(review.author or ""))
    as_row = Source(incoming.record._replace(is_post=False), incoming.source.facts, "")
    return keys_of(Incoming(as_row, review))._replace(words="", name=opening)


def _is_untouched(data: bytes, mark: str, copy: Incoming, arrival: Incoming) -> bool:
    """Whether a copy is still as it was imported, as far as that can be told.

    Its name vouches for its text and author. Nothing vouches for the rest, except a short and
    anonymous review's rating, so where that differs from the source it may be the curator's.
    """
    old, new = copy.review, arrival.review
    body = _FRONT_MATTER.sub("", data.decode(errors="replace").replace("\r\n", "\n"), count=1)
    as_stored = (replace(old, text=text) for text in (body[:-1], html.unescape(body[:-1])))
    if not any(mark in _marks(copy._replace(review=review)) for review in as_stored):
        return False
    kept = [
        (None if rating_tells_apart(old) else old.rating_text, new.rating_text),
        (label_of(copy.record), label_of(arrival.record)),
        (old.spoiler, new.spoiler),
        (old.url, new.url),
        (old.day, new.day),
    ]
    return all(ours == theirs for ours, theirs in kept if ours)

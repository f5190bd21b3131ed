"""Find the movie that each entry of corrections.toml is about, even after it was renamed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sitegen.errors import Report, SiteError
from sitegen.model import Aspect, Review
from sitegen.site.corrections.by_review import (
    ENOUGH_WORDS,
    REPAIR_IT,
    UPDATE_IT,
    Unmatched,
    opens_like,
)
from sitegen.site.corrections.entries import (
    CORRECTIONS_FILE,
    CorrectionsFile,
    Entry,
    MentionCorrection,
    ReviewMark,
    parse_corrections,
)
from sitegen.site.corrections.quotes import has_quote, unaccented_words
from sitegen.site.lookup import MovieNames, similar_names
from sitegen.site.settings import Config
from sitegen.sources import Folder, load_folder, read_text
from sitegen.sources.movies import read_folder

_CLUES = 5  # Only this many of the longest quotes are used to look for a renamed movie.


class EntriesByMovie(NamedTuple):
    """The entries of corrections.toml, grouped by the movie folder that they apply to."""

    file: CorrectionsFile
    by_folder: dict[str, tuple[Entry, ...]]  # in the order of the file
    renamed: dict[str, str]  # the present folder, for each old name that entries still use
    unmatched: tuple[Unmatched, ...]  # one for each name that is no movie
    searched: bool = False  # Reviews were searched for a movie, so editing one may change the rest.

    def about(self, folder: str) -> tuple[Entry, ...]:
        return self.by_folder.get(folder, ())

    def identities(self, folder: str) -> tuple[str, ...]:
        """Return the hashes of a movie's corrections, by which the cache sees that they changed."""
        return tuple(entry.identity for entry in self.about(folder))


class _Clue(NamedTuple):
    """The parts of a correction that help to find its movie after the folder was renamed."""

    quote: str
    review: str | None
    opening: str | None


def read_entries(root: Path, aspects: Sequence[Aspect] | None = None) -> EntriesByMovie:
    """Read a site's corrections.toml. If `aspects` is given, any other aspect is an error."""
    text = read_text(root, CORRECTIONS_FILE) or ""
    return _group_by_movie(root, CorrectionsFile(text, parse_corrections(text, aspects)))


def _group_by_movie(root: Path, file: CorrectionsFile) -> EntriesByMovie:
    """Group the entries of corrections.toml by their movie's folder.

    If a name fits no movie or several, the reviews are searched for the words that its entries
    quote.
    """
    by_name: dict[str, list[Entry]] = defaultdict(list)
    for entry in file.corrections.entries:
        by_name[entry.movie].append(entry)
    names = MovieNames(root)
    folders_of = {name: names.find(name) for name in by_name}
    unclear = {name: named for name, named in folders_of.items() if len(named) != 1}
    clues = {name: _clues(by_name[name]) for name in unclear}
    suspects = {name: named or names.folders for name, named in unclear.items() if clues[name]}
    digests = _digests(root, set().union(*suspects.values()))
    renamed, unmatched = {}, []
    for name, named in unclear.items():
        folders = {f: digests[f] for f in suspects.get(name, ()) if f in digests}
        holders, certain = _search(root, folders, clues[name])
        if certain:
            folders_of[name] = [certain]
            renamed[name] = certain
        elif not named:
            likely = holders or similar_names(name, names.folders)
            unmatched.append(_unknown_movie(name, by_name[name], likely))
    by_folder: dict[str, list[Entry]] = defaultdict(list)
    for entry in file.corrections.entries:
        for folder in folders_of[entry.movie]:
            by_folder[folder].append(entry)
    grouped = {folder: tuple(entries) for folder, entries in by_folder.items()}
    return EntriesByMovie(file, grouped, renamed, tuple(unmatched), bool(suspects))


def _unknown_movie(name: str, entries: Sequence[Entry], likely: Sequence[str]) -> Unmatched:
    more = f", which {len(entries):,} entries name" if len(entries) > 1 else ""
    fix = f"Did you mean '{likely[0]}'?" if likely else UPDATE_IT
    if any(isinstance(entry, ReviewMark) for entry in entries):
        fix = f"{fix} {REPAIR_IT}" if likely else REPAIR_IT
    return Unmatched(tuple(entries), f"there is no movie '{name}'{more}", fix, tuple(likely))


def _clues(entries: Sequence[Entry]) -> tuple[_Clue, ...]:
    clues = dict.fromkeys(
        _Clue(e.quote, e.review, e.opening if isinstance(e, MentionCorrection) else None)
        for e in entries
        if e.quote
    )
    return tuple(sorted(clues, key=lambda clue: -len(clue.quote))[:_CLUES])


def _digests(root: Path, folders: Iterable[str]) -> dict[str, str]:
    digests = {}
    for name in folders:
        with suppress(SiteError):  # The build reports this when it reads the folder.
            digests[name] = load_folder(root, name).digest
    return digests


def _search(
    root: Path, folders: Mapping[str, str], clues: tuple[_Clue, ...]
) -> tuple[list[str], str | None]:
    """Look for a renamed movie, by searching the reviews for the words that its corrections quote.

    `folders` maps the name of each folder to search to its digest. Return a pair. The first item
    lists the folders that contain more than half of the quotes, the best match first. The second is
    the only folder that matches well enough to be certain, or None.
    """
    scores = {}
    for name, digest in folders.items():
        with suppress(SiteError):
            if (score := _score(root, name, digest, clues)) is not None:
                scores[name] = score
    certain = [name for name, score in scores.items() if score >= ENOUGH_WORDS]
    return sorted(scores, key=lambda name: -scores[name]), certain[0] if len(certain) == 1 else None


@lru_cache(maxsize=100_000)  # The preview searches again after every save.
def _score(root: Path, name: str, digest: str, clues: tuple[_Clue, ...]) -> int | None:
    """Score how well a folder's reviews match the quotes, or return None unless they have most.

    `digest` is only part of the cache's key, so that an edited folder is read again.
    """
    folder = load_folder(root, name)
    if not _may_hold(folder, clues):
        return None
    read = read_folder(folder, Config(), Report(), even_if_held_back=True)
    reviews = (*read.public, *read.held_back) if read else ()
    held = [weights for clue in clues if (weights := list(_weights(clue, reviews)))]
    return sum(map(max, held)) if 2 * len(held) > len(clues) else None


def _weights(clue: _Clue, reviews: Sequence[Review]) -> Iterator[int]:
    """For each review that contains a correction's quote, yield a score of how well they match.

    The score is the number of words in the quote, plus the number of the review's first words that
    the correction has stored. Two points are added if the correction names this review's id, and
    four are taken away if it names another id.
    """
    for review in (review for review in reviews if has_quote(clue.quote, review.text)):
        if clue.opening and not opens_like(clue.opening, review):
            continue
        words = len(unaccented_words(clue.quote)) + len(unaccented_words(clue.opening or ""))
        if clue.review:
            words += ENOUGH_WORDS // 2 if clue.review == review.id else -ENOUGH_WORDS
        yield words


def _is_plain(word: str) -> bool:
    """Say whether a word has only ASCII letters and digits, which no text format escapes."""
    return word.isascii() and word.isalnum()


def _may_hold(folder: Folder, clues: Sequence[_Clue]) -> bool:
    """Search a folder's bytes quickly, and return False if none of the quotes can be in it.

    A binary file, such as an Excel workbook, cannot be searched in this way. The answer is always
    True for a folder that has one.
    """
    quotes = [[w.encode() for w in clue.quote.lower().split() if _is_plain(w)] for clue in clues]
    files = map(bytes.lower, folder.files.values())
    return any(
        b"\0" in data or any(all(word in data for word in words) for words in quotes)
        for data in files
    )

"""Find the movie that each entry of corrections.toml is about, even after it was renamed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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
    folders_of, renamed, unmatched = {}, {}, []
    for name, entries in by_name.items():
        named = folders_of[name] = names.find(name)
        if len(named) == 1:
            continue
        holders, certain = _search(root, tuple(named or names.folders), _clues(entries))
        if certain:
            folders_of[name] = [certain]
            renamed[name] = certain
        elif not named:
            unmatched.append(
                _unknown_movie(name, entries, holders or similar_names(name, names.folders))
            )
    by_folder: dict[str, list[Entry]] = defaultdict(list)
    for entry in file.corrections.entries:
        for folder in folders_of[entry.movie]:
            by_folder[folder].append(entry)
    grouped = {folder: tuple(entries) for folder, entries in by_folder.items()}
    return EntriesByMovie(file, grouped, renamed, tuple(unmatched))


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


@lru_cache(maxsize=256)  # The preview reads the entries after every save, and a search is slow.
def _search(
    root: Path, folders: tuple[str, ...], clues: tuple[_Clue, ...]
) -> tuple[list[str], str | None]:
    """Look for a renamed movie, by searching the reviews for the words that its corrections quote.

    Return a pair. The first item lists the folders that contain more than half of the quotes, the
    best match first. The second is the only folder that matches well enough to be certain, or None.
    """
    evidence = {}
    for folder, reviews in _likely_folders(root, folders, clues) if clues else ():
        held = [weights for clue in clues if (weights := list(_weights(clue, reviews)))]
        if 2 * len(held) > len(clues):
            evidence[folder] = sum(map(max, held))
    certain = [folder for folder, words in evidence.items() if words >= ENOUGH_WORDS]
    holders = sorted(evidence, key=lambda folder: -evidence[folder])
    return holders, certain[0] if len(certain) == 1 else None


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


def _likely_folders(
    root: Path, folders: Sequence[str], clues: Sequence[_Clue]
) -> Iterator[tuple[str, Sequence[Review]]]:
    """Read the reviews of each movie folder whose files may contain one of the quotes."""
    quotes = [
        [word.encode() for word in clue.quote.lower().split() if _is_plain(word)] for clue in clues
    ]
    for name in folders:
        try:
            folder = load_folder(root, name)
        except SiteError:  # The build reports this when it reads the folder.
            continue
        if _may_hold(folder, quotes) and (
            read := read_folder(folder, Config(), Report(), even_if_held_back=True)
        ):
            yield name, (*read.public, *read.held_back)


def _is_plain(word: str) -> bool:
    """Say whether a word has only ASCII letters and digits, which no text format escapes."""
    return word.isascii() and word.isalnum()


def _may_hold(folder: Folder, quotes: Sequence[Sequence[bytes]]) -> bool:
    """Search a folder's bytes quickly, and return False if none of the quotes can be in it.

    A binary file, such as an Excel workbook, cannot be searched in this way. The answer is always
    True for a folder that has one.
    """
    files = map(bytes.lower, folder.files.values())
    return any(
        b"\0" in data or any(all(word in data for word in words) for words in quotes)
        for data in files
    )

"""Find the file of an imported review after the curator has renamed it or moved it."""

from collections import defaultdict
from functools import cached_property

from sitegen.importing.merging import is_imported
from sitegen.importing.sightings import Arrival, edges_of, hash_of
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.importing.text_similarity import DISTINCTIVE, likeness, words_of

_ALIKE = 0.6  # A file this similar to a missing review of its folder is taken to be that review.


class RenamedFiles:
    """Finds the files of imported reviews that the curator has since renamed or moved."""

    def __init__(self, folders: list[StagedFolder]) -> None:
        self._folders = folders

    def locate(self, copy: Copy, arrival: Arrival) -> None:
        """If an imported review's file is missing, look for it under another name or folder."""
        if copy.exists:
            return
        words = words_of(str(arrival.fields.get("text", "")))
        texts = (old.get("text", "") for old in copy.sightings if len(words) >= DISTINCTIVE)
        found = [place for clue in (copy.file, *texts) for place in self._by_name_and_text[clue]]
        found = [(folder, name) for folder, name in found if name not in folder.copies]
        if not found:
            scores = {name: _score(copy, name, words) for name in copy.folder.hand_written()}
            best = sorted(scores, key=lambda name: -scores[name])[:1]
            found = [(copy.folder, name) for name in best if scores[name] >= _ALIKE]
        if found:
            copy.put_in(*found[0])

    @cached_property
    def _by_name_and_text(self) -> dict[str, list[tuple[StagedFolder, str]]]:
        """An index of the review files that no `.imported` file lists, by the hash of their text.

        A file whose name starts with "review-" is also indexed by that name.
        """
        index = defaultdict(list)
        for folder in self._folders:
            for name in folder.hand_written():
                if fields := folder.fields_in(name):
                    index[hash_of(fields.get("text", ""))].append((folder, name))
                    if name.startswith("review-"):
                        index[name].append((folder, name))
        return index


def follow_rename(copy: Copy) -> None:
    """If an imported review's file is missing, look in its folder for one with the same text."""
    if copy.exists:
        return
    for name in copy.folder.hand_written():
        if _score(copy, name, []) == 1:
            copy.put_in(copy.folder, name)
            return


def _score(copy: Copy, name: str, words: list[str]) -> float:
    """Return how similar a file is to an imported review whose own file is missing, from 0 to 1."""
    fields = copy.folder.fields_in(name)
    if not fields or ("author" in fields and not is_imported("author", fields, copy.sightings)):
        return 0
    if "text" in fields and is_imported("text", fields, copy.sightings):
        return 1
    text = str(fields.get("text", ""))
    opening = edges_of(text).get("opening", "") if len(words) >= DISTINCTIVE else ""
    has_opening = any(old.get("opening") == opening for old in copy.sightings)
    return max(likeness(words, words_of(text)), _ALIKE if has_opening else 0)

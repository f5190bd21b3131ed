"""Add, update or remove each imported review on the site, so that it agrees with its source."""

import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from sitegen.errors import Problem, Report
from sitegen.importing import migration
from sitegen.importing.changes import Change, ChangeKind
from sitegen.importing.continuity import Continuity
from sitegen.importing.hand_written import HandWritten
from sitegen.importing.incoming import FIELDS, document
from sitegen.importing.matching import CopyMatch
from sitegen.importing.merging import changed_back, changed_fields, is_imported, merge
from sitegen.importing.renamed import RenamedFiles
from sitegen.importing.sightings import (
    DRAFTED,
    NO_ID,
    REMOVED,
    UNTOUCHED,
    Arrival,
    Sighting,
    hash_of,
    is_cleared,
    is_same_source,
)
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.importing.store import ReviewStore
from sitegen.support.slugs import short_hash


class Follower:
    """Plans how each review's file must change to agree with its source, and lists the changes."""

    def __init__(
        self,
        store: ReviewStore,
        continuity: Continuity,
        overwrite: Sequence[Path],
        changes: list[Change],
        report: Report,
    ) -> None:
        self._store, self._overwrite, self._report = store, overwrite, report
        self._continuity, self._changes = continuity, changes
        self.locate = RenamedFiles(store.folders).locate

    def add(self, arrivals: Sequence[Arrival], folder: StagedFolder) -> list[Copy]:
        """Copy new reviews in, except those that the curator has already put there by hand."""
        hand_written, copies = HandWritten(folder), []
        for arrival in arrivals:
            file, data = _file_name(arrival, folder), document(arrival.fields)
            twin = hand_written.twin_of(arrival.review)
            if twin and folder.get(twin.file) == data:  # An interrupted import wrote this file.
                file = twin.file
            copy = folder.copies[file] = Copy(folder, file, [arrival.sighting])
            copies.append(copy)
            if twin and twin.is_same:
                self._note("known", copy)
                continue
            folder.writes |= {**arrival.given.images, file: data}
            self._note("added", copy)
            if twin:
                path = f"{folder.path}/{twin.file}"
                self._warn_of_twin(copy, path, twin.is_hidden, twin.is_spoiler)
        return copies

    def add_doubtful(self, match: CopyMatch) -> list[Copy]:
        """Add a review that may already be on the site in other words, and warn of that."""
        arrival, twin = match.arrival, match.copy
        self.locate(twin, arrival)
        if arrival.is_private:
            self._warn_of_private(match)
            return []
        [copy] = self.add([arrival], self._store.folder_for(arrival.film))
        if copy.exists:
            is_spoiler = any(review.spoiler for _, review in twin.folder.reviews_in(twin.file))
            is_hidden = twin.is_hidden_itself if copy.folder.is_held_back else twin.is_hidden
            self._warn_of_twin(copy, twin.path, is_hidden, is_spoiler)
        return [copy]

    def release_ids(self, matches: Sequence[CopyMatch], missing: Iterable[Copy]) -> None:
        """Forget a review's stored id if the imported file now uses that id for another review.

        `missing` has the site's reviews that this import does not hold. Either the file's rows were
        renumbered, or the review was rewritten. Warn if there is no way to tell which happened.
        """
        by_id = {_scoped_id(match.arrival.sighting): match for match in matches}
        for copy, old in ((c, old) for c in missing for old in c.sightings if "id" in old):
            if match := by_id.get(_scoped_id(old)):
                old["id"], new = NO_ID, match.arrival.sighting
                is_other_day = old.get("date") != new.get("date")
                if is_other_day or new["file"] in self._continuity.renumbered_files:
                    continue
                if match.arrival.is_private:
                    self._warn_of_private(CopyMatch(match.arrival, copy, old))
                elif not copy.is_hidden:
                    cause = f"its id now comes with the words of {match.copy.path}; both are kept"
                    fix = "If its source no longer has this review, delete it"
                    self._report.warnings.append(Problem(copy.path, cause, fix))

    def update(self, match: CopyMatch) -> None:
        """Apply a source's changes to a review on the site, and keep the curator's own edits."""
        arrival, copy = match.arrival, match.copy
        own, others = self._split_sightings(match)
        state = own.get("private") if own else None
        is_forced = any((self._store.root / copy.path).is_relative_to(p) for p in self._overwrite)
        if hiding := [other for other in others if "private" in other]:
            if not is_forced:
                copy.sightings = [*others, _postponed(arrival, own)]
                cause = "another source marks this review as private, so it stays off the site"
                self._keep(copy, cause, "To publish it", is_news=own is None or bool(state))
                return
            state = hiding[0]["private"]
            others = [{k: v for k, v in other.items() if k != "private"} for other in others]
        names = self._continuity.earlier_names
        unrelated = [other for other in others if other["source"] not in names]
        last = own or next((other for other in reversed(others) if other["source"] in names), None)
        fields = changed_fields(arrival, last, unrelated)
        before = [*others, own] if own else others
        if state != REMOVED and (fields or state or is_forced):
            self.locate(copy, arrival)
        copy.sightings = [*others, _remembered(arrival, last, unrelated)]
        if state == REMOVED or (is_forced and not copy.exists):
            self._restore(copy, arrival)
        elif fields or state or is_forced:
            self._merge(copy, arrival, fields, None if is_forced else before, state == DRAFTED)
        else:
            self._note("known", copy)
        if own is None:
            self._warn_of_old_values(copy, arrival, others)
        self._forget_replaced_sightings(copy)

    def withdraw(self, match: CopyMatch, reason: str) -> None:
        """Take a review off the site. If the curator has worked on it, keep it as a draft."""
        arrival, copy = match.arrival, match.copy
        own, others = self._split_sightings(match)
        earlier = [*others, own] if own else others
        state = next((old["private"] for old in earlier if "private" in old), UNTOUCHED)
        if state != REMOVED:
            self.locate(copy, arrival)
        if copy.exists and not copy.is_draft:
            if self._is_untouched(copy, earlier):
                copy.folder.writes[copy.file], state = None, REMOVED
            else:
                copy.folder.edit(copy.file, {"draft": True})
                reason, state = f"{reason}; your edited copy is kept as a draft", DRAFTED
            self._note("withdrawn", copy, reason)
        copy.sightings = [*others, _postponed(arrival, own) | {"private": state}]
        if state == REMOVED and not others:
            del copy.folder.copies[copy.file]  # No other source could bring it back.

    def _note(self, outcome: ChangeKind, copy: Copy, detail: str = "") -> None:
        self._changes.append(Change(outcome, str(copy.folder.film), copy.path, detail))

    def _warn_of_old_values(self, copy: Copy, arrival: Arrival, earlier: list[Sighting]) -> None:
        """Warn that a review was not updated because the imported file gives an outdated value.

        The value was imported once and later replaced. The file may be an old export, or the writer
        may have changed the value back.
        """
        fields = changed_back(arrival, earlier)
        current = (fields and copy.folder.fields_in(copy.file)) or {}
        differing = (f for f in fields if f in current and current[f] != arrival.fields[f])
        if names := " and ".join(f for f in differing if is_imported(f, current, earlier)):
            cause = f"this source gives an earlier {names}, so the later one stays"
            self._report.warnings.append(_overwrite_hint(copy, cause, "If it was changed back"))

    def _warn_of_twin(self, copy: Copy, twin: str, is_hidden: bool, is_spoiler: bool) -> None:
        """Warn that a new review may be a duplicate of the review at the path `twin`.

        If that review is hidden, make the new one a draft. If it is a spoiler, mark the new one
        too.
        """
        cause = f"it may be the same review as {twin}, and both are kept"
        fix = "If it is, delete one of them"
        if is_spoiler:
            copy.folder.edit(copy.file, {"spoiler": True})
        if is_hidden and not copy.is_hidden_itself:
            copy.folder.edit(copy.file, {"draft": True})
            cause = f"it may be the hidden review {twin}, so it is added as a draft"
            fix = "If it is another review, remove draft: true"
        self._report.warnings.append(Problem(copy.path, cause, fix))

    def _warn_of_private(self, match: CopyMatch) -> None:
        """Warn that a review on the site may be one that the source now marks as private.

        If the review came from this same source, make it a draft.
        """
        arrival, copy = match.arrival, match.copy
        if copy.is_hidden_itself:
            return
        place = arrival.record.place
        cause, fix = f"it may be the review that is now private in {place}", "If it is, delete it"
        if is_same_source(match.old, arrival.sighting):
            copy.folder.edit(copy.file, {"draft": True})
            cause, fix = f"{cause}, so it is made a draft", "If it is not, remove draft: true"
        self._report.warnings.append(Problem(copy.path, cause, fix))

    def _split_sightings(self, match: CopyMatch) -> tuple[Sighting | None, list[Sighting]]:
        """Return what earlier imports recorded about a review, as hashes of its text and fields.

        The first result is from the file now being imported. The second is from any other files.
        """
        arrival, copy = match.arrival, match.copy
        new, own, others = arrival.sighting, None, []
        for old in copy.sightings:
            seen = migration.as_seen_by(old, arrival)
            is_own = is_same_source(seen, new)
            if "checksum" in old:
                self.locate(copy, arrival)
                is_own |= "matched" in seen or not arrival.given.is_from_feed
                old = migration.last_imported(copy, old, arrival)
            if is_own and own is None:
                own = old
            else:
                others.append(old)
        return own, others

    def _merge(
        self,
        copy: Copy,
        arrival: Arrival,
        fields: list[str],
        before: list[Sighting] | None,
        is_public_again: bool,
    ) -> None:
        """Write the source's changed fields to a review's file, unless the curator edited them.

        `before` has the hashes of what was imported earlier. If it is None, the curator's edits are
        overwritten too.
        """
        current, new = copy.folder.fields_in(copy.file), arrival.fields
        if current is None:
            if fields:
                yours = "made this copy unreadable" if copy.exists else "deleted this copy"
                self._keep(copy, f"its source has changed, but you have {yours}", "To restore it")
            else:
                self._note("known", copy)
            return
        if before is None:
            # A spoiler mark is never removed, even by --overwrite.
            differing = (field for field in FIELDS if current.get(field) != new.get(field))
            changes = {f: new.get(f) for f in differing if f != "spoiler" or new.get(f)}
            conflicts: list[str] = []
        else:
            changes, conflicts = merge(arrival, fields, current, before)
        if changes or is_public_again:
            copy.folder.edit(copy.file, changes | ({"draft": None} if is_public_again else {}))
            if "text" in changes:
                copy.folder.writes |= arrival.given.images
            self._note("updated", copy, ", ".join(changes) or "public again")
        if conflicts:
            names = " and ".join(conflicts)
            cause = f"both you and its source have changed its {names}, so yours stays"
            self._keep(copy, cause, "To take the source's version")
        if not (changes or is_public_again or conflicts):
            self._note("known", copy)

    def _restore(self, copy: Copy, arrival: Arrival) -> None:
        fields = arrival.fields
        if any(old.get("spoiler") == hash_of(True) for old in copy.sightings):
            fields = fields | {"spoiler": True}
        copy.folder.writes |= {**arrival.given.images, copy.file: document(fields)}
        self._note("added", copy)

    def _forget_replaced_sightings(self, copy: Copy) -> None:
        """Drop a review's old-format hashes if its newest hashes describe the same values."""
        newest = copy.sightings[-1]
        copy.sightings = [
            old
            for old in copy.sightings
            if "keys" not in old or any(old[f] != newest.get(f) for f in FIELDS if f in old)
        ]

    def _is_untouched(self, copy: Copy, sightings: list[Sighting]) -> bool:
        """Whether a review's file is as import wrote it, with no edit or mark by the curator."""
        fields = copy.folder.generated_fields(copy.file)
        if not fields or copy.file in copy.folder.marks:
            return False
        return all(is_imported(field, fields, sightings) for field in FIELDS)

    def _keep(self, copy: Copy, cause: str, purpose: str, is_news: bool = True) -> None:
        if is_news:
            self._report.warnings.append(_overwrite_hint(copy, cause, purpose))
        self._note("kept", copy)


def _overwrite_hint(copy: Copy, cause: str, purpose: str) -> Problem:
    fix = f"{purpose}, import again with --overwrite {shlex.quote(copy.path)}"
    return Problem(copy.path, cause, fix)


def _scoped_id(sighting: Sighting) -> tuple[str | None, ...]:
    return sighting.get("file"), sighting.get("film"), sighting.get("id")


def _remembered(arrival: Arrival, own: Sighting | None, others: list[Sighting]) -> Sighting:
    """Return the hashes that describe an imported public review, to store in the file `.imported`.

    If the imported table has no column for a field, that field keeps its hash from the last import.
    """
    given, sighting = arrival.given, arrival.sighting
    if given.is_from_feed and others and not (own and "author" in own):
        sighting = {key: value for key, value in sighting.items() if key != "author"}
    if own is None:
        return sighting
    unstated = {f: own[f] for f in FIELDS if f in own and not is_cleared(f, own, arrival)}
    # A post that is imported alone still belongs to the folder that it first came with.
    is_part = sighting["source"] == sighting["file"] == own.get("file")
    return unstated | sighting | ({"source": own["source"]} if is_part else {})


def _postponed(arrival: Arrival, own: Sighting | None) -> Sighting:
    """Return the hashes to store in the file `.imported` for a review that is hidden from the site.

    The text and most other fields keep their old hashes. So any changes to them still look new, and
    are applied, if the review becomes public again.
    """
    if own and "keys" not in own:
        return {key: value for key, value in own.items() if key != "private"}
    unmerged = set(FIELDS) - {"url", "date", "watched"}
    identity = {key: value for key, value in arrival.sighting.items() if key not in unmerged}
    return identity | {field: own[field] for field in FIELDS if own and field in own}


def _file_name(arrival: Arrival, folder: StagedFolder) -> str:
    """Return a name for a new review's file, made from a hash of its link, path, id or text.

    The file's name is the review's id on the site, so the value least likely to change is used.
    """
    new = arrival.sighting
    is_post = arrival.record.is_post
    lasting = new.get("url") or (new["file"] if is_post else new.get("id"))
    name = f"review-{short_hash(new['film'], lasting or new['fingerprint'])}.md"
    while name in folder.copies or folder.get(name) is not None:
        name = f"review-{short_hash(name, new['fingerprint'])}.md"
    return name

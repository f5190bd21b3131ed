"""Work out what an import changes in reviews/, and then write it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from sitegen.errors import Report
from sitegen.importing import migration
from sitegen.importing.absent import absent_reviews
from sitegen.importing.changes import Change
from sitegen.importing.continuity import continuity_of
from sitegen.importing.following import Follower
from sitegen.importing.grouping import FilmRecords, by_film
from sitegen.importing.incoming import ImportRecord
from sitegen.importing.links import link_posts
from sitegen.importing.match_rules import Sameness
from sitegen.importing.matching import CopyMatch, Matcher, Pairing
from sitegen.importing.movie_file import CREDITS
from sitegen.importing.moving import has_new_film, hold_back_new_films, move_reviews
from sitegen.importing.sightings import Arrival, arrival_of, hash_of
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.importing.store import ReviewStore
from sitegen.importing.viewing_pairs import adds_nothing, is_viewing, pair_viewings
from sitegen.site.settings import Config
from sitegen.sources.records import VIEWING
from sitegen.sources.reviews import distinct, to_review
from sitegen.support.films import FilmName


class ImportPlan:
    """The changes that importing one file, folder or zip makes. Nothing is written until `save`.

    `source` is its path from the site's root. At the paths in `overwrite`, the source's version
    replaces the curator's edits. With `may_move`, a review moves when its film's title changes.
    """

    def __init__(
        self,
        root: Path,
        config: Config,
        report: Report,
        source: str,
        records: list[ImportRecord],
        *,
        overwrite: Sequence[Path] = (),
        may_move: bool = True,
    ) -> None:
        self._limits, self._report, self._source = config.ratings, report, source
        self._store = store = ReviewStore(root, config.ratings, report)
        self.changes: list[Change] = []
        self._seen: set[Copy] = set()  # the site's reviews that this source still holds
        self._faulty: set[FilmName] = set()  # films to read again, so that their warnings repeat
        self._has_copies = any(store.copies())

        # Parse the reviews of each film that has changed since the last import.
        groups = by_film(records, store, report)
        link_posts(groups, store, report)
        named = [group.film for group in groups if group.public]
        groups = [group for group in groups if overwrite or not self._skip_if_unchanged(group)]
        arrivals = {group.film: self._read(group) for group in groups}

        # Find those that the site already has.
        continuity = continuity_of(list(chain(*arrivals.values())), store.copies())
        matches, new = self._match(arrivals, Matcher(continuity, may_move))
        sure = [match for match in matches if match.sameness == Sameness.SAME]
        self._seen.update(match.copy for match in sure)
        history = continuity.counting_edited(((m.arrival, m.copy) for m in sure), store.copies())

        # Move, update, withdraw or add each review.
        self._follower = Follower(store, history, overwrite, self.changes, report)
        self._remove_old_duplicates(sure, Matcher(continuity, may_retitle=True))
        self._move(sure, named)
        self._follow(sure)
        self._add(new, [match for match in matches if match.sameness == Sameness.DOUBTFUL])
        self._follower.release_ids(sure, [c for c in store.copies() if c not in self._seen])
        report.warnings += hold_back_new_films(store, hash_of(source), named)
        self._name_absent(records)
        for group in groups:
            if folder := store.find(group.film):
                self._finish_film(folder, group)
        self._tidy_changes()

    def save(self) -> None:
        self._store.save()

    def _skip_if_unchanged(self, group: FilmRecords) -> bool:
        folder = self._store.find(group.film)
        if not (folder and folder.last_read and group.public) or group.private:
            return False
        if folder.last_read != group.checksum(self._source):
            return False
        self._seen.update(self._own_copies(folder, group))
        self.changes += [Change("known", str(folder.film), folder.path)] * len(group.public)
        return True

    def _own_copies(self, folder: StagedFolder, group: FilmRecords) -> list[Copy]:
        """Return the reviews in a film's folder that came from the source being imported."""
        source, files = hash_of(self._source), {hash_of(one.origin) for one in group.public}
        return [
            copy
            for copy in folder.copies.values()
            if any(old["source"] == source or old.get("file") in files for old in copy.sightings)
        ]

    def _read(self, group: FilmRecords) -> list[Arrival]:
        """Parse the imported posts and table rows about one film into reviews.

        Private and empty ones are parsed only so that reviews imported from them before can be
        removed.
        """
        warnings = len(self._report.warnings)
        arrivals = self._parse(group.public, group.film, self._report)
        if len(self._report.warnings) > warnings:
            self._faulty.add(group.film)
        if self._has_copies:
            empty = [one for one in group.public if not one.record.fields["text"].strip()]
            for one in [*group.private, *(_emptied(one) for one in empty if one.can_state("text"))]:
                arrivals += self._parse([one], group.film, Report())
        return arrivals

    def _parse(self, records: list[ImportRecord], film: FilmName, report: Report) -> list[Arrival]:
        """Parse the posts or rows of one film into reviews, and leave out duplicates."""
        given = {id(one.record): one for one in records}
        parsed = (
            (one.record, review)
            for one in records
            if (review := to_review(one.record, one.facts.title, one.scale, self._limits, report))
        )
        return [
            arrival_of(given[id(record)], review, self._source, film)
            for record, review in distinct(parsed, report)
        ]

    def _match(self, arrivals: dict[FilmName, list[Arrival]], matcher: Matcher) -> Pairing:
        """Pair the incoming reviews and diary rows with the same ones on the site.

        Reviews are compared by their text. Rows with no text are compared by the day of watching.
        """
        copies = list(self._store.copies())
        # A private row with no text can withdraw a review as well as a viewing.
        reviews = {
            film: [one for one in found if one.is_private or not one.is_viewing]
            for film, found in arrivals.items()
        }
        unavailable = self._seen | set(filter(is_viewing, copies))
        matches, new = matcher.match_all(reviews, self._store, unavailable)

        taken = self._seen | {match.copy for match in matches}
        every = (one for found in arrivals.values() for one in found)
        entries = [one for one in every if one.is_viewing and not one.is_private]
        entries += [one for one in new if one.review.text or one.is_viewing]
        entries.sort(key=lambda one: one.is_private)
        by_day = pair_viewings(entries, (c for c in copies if c not in taken), self._store)
        for match in by_day.matches:
            if not adds_nothing(match):
                matches.append(match)
            elif not match.arrival.is_private:
                self.changes.append(Change("known", str(match.copy.folder.film), match.copy.path))
        return Pairing(matches, by_day.unmatched)

    def _name_absent(self, records: list[ImportRecord]) -> None:
        """Add to the list of changes each review on the site that the imported file no longer has.

        With --diary, the diary rows that have no review text are listed too.
        """
        is_diary = any(one.record.is_viewing and not one.record.is_private for one in records)
        copies = (copy for copy in self._store.copies() if is_diary or not is_viewing(copy))
        self.changes += absent_reviews(copies, self._seen, records)

    def _remove_old_duplicates(self, matches: list[CopyMatch], matcher: Matcher) -> None:
        """Remove the second file of a review that an older sitegen imported under two titles."""
        old = [c for c in self._store.copies() if c not in self._seen and migration.is_format_1(c)]
        for match in matcher.across_films([m.arrival for m in matches], old).matches:
            if match.sameness == Sameness.SAME:
                self._follower.withdraw(match, "it was imported twice")
                match.copy.folder.copies.pop(match.copy.file, None)

    def _move(self, matches: list[CopyMatch], named: list[FilmName]) -> None:
        moves = [m for m in matches if not m.arrival.is_private and has_new_film(m, self._store)]
        for match in moves:
            self._follower.locate(match.copy, match.arrival)
        self.changes += move_reviews(self._store, moves, named, self._report)

    def _follow(self, matches: list[CopyMatch]) -> None:
        for match in matches:
            if not match.arrival.is_private:
                self._follower.update(match)
            else:
                state = "private" if match.arrival.review.text else "private or empty"
                self._follower.withdraw(match, f"its source is now {state}")

    def _add(self, new: list[Arrival], doubts: list[CopyMatch]) -> None:
        by_name = defaultdict(list)
        for arrival in (arrival for arrival in new if not arrival.is_private):
            by_name[arrival.film].append(arrival)
        for film, arrivals in by_name.items():
            self._seen.update(self._follower.add(arrivals, self._store.folder_for(film)))
        for doubt in doubts:
            self._seen.update(self._follower.add_doubtful(doubt))

    def _finish_film(self, folder: StagedFolder, group: FilmRecords) -> None:
        """Add missing credits to a film's movie.toml, and store a checksum of its imported reviews.

        The checksum lets the next import skip the film if none of its reviews has changed.
        """
        own = self._own_copies(folder, group)
        folder.last_read = ""
        if not (group.public and own):
            return
        is_in_step = len(own) == len(group.public) and self._seen.issuperset(own)
        if is_in_step and group.film not in self._faulty:
            folder.last_read = group.checksum(self._source)
        facts, present = group.facts(), folder.facts.model_fields_set
        if missing := {k: v for k in CREDITS if k not in present and (v := getattr(facts, k))}:
            folder.set_facts(missing)
            if folder.name_on_disk:
                path = f"{folder.path}/{folder.movie_file}"
                self.changes.append(Change("filled", str(folder.film), path, ", ".join(missing)))

    def _tidy_changes(self) -> None:
        """List a moved review only once among the changes, and flag diary rows with no text."""
        moved = {change.path for change in self.changes if change.outcome == "moved"}
        viewings = {copy.path for copy in self._store.copies() if is_viewing(copy)}
        self.changes = [
            change._replace(is_viewing=True) if change.path in viewings else change
            for change in self.changes
            if change.outcome != "known" or change.path not in moved
        ]


def _emptied(row: ImportRecord) -> ImportRecord:
    """Return an empty row marked as private, so that the review it used to hold is removed."""
    fields = row.record.fields | {VIEWING: "false"}
    return row._replace(record=row.record._replace(is_private=True, fields=fields))

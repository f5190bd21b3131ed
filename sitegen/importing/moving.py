"""Move reviews whose source now names another film, with all that the curator has added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sitegen.errors import Problem, Report
from sitegen.importing.changes import Change
from sitegen.importing.images import IMAGE_PREFIX
from sitegen.importing.match_rules import is_same_film
from sitegen.importing.matching import CopyMatch
from sitegen.importing.sightings import is_same_source
from sitegen.importing.staging import Copy, StagedFolder
from sitegen.importing.store import ReviewStore
from sitegen.sources.files import suffix
from sitegen.sources.movies import find_poster
from sitegen.support.films import FilmIndex, FilmName
from sitegen.support.images import IMAGE_SUFFIXES
from sitegen.support.slugs import short_hash

_NOT_CARRIED = {"title", "year", "draft", "scale"}  # keys that belong to one folder only
_REMAKE = 10  # years. Films of one title that are further apart are taken to be different films.


def has_new_film(match: CopyMatch, store: ReviewStore) -> bool:
    """Whether a review belongs in another folder, because its source now names another film."""
    film, new, copy = match.arrival.film, match.arrival.sighting, match.copy
    if store.find(film) is copy.folder:
        return False
    loses_year = not film.year and copy.folder.film.title == film.title
    own = [old for old in copy.sightings if is_same_source(old, new)]
    return not loses_year and all(old["film"] != new["film"] for old in own or copy.sightings)


def move_reviews(
    store: ReviewStore, moves: Sequence[CopyMatch], named: Iterable[FilmName], report: Report
) -> Iterator[Change]:
    """Move reviews to another film's folder when the imported file now gives them another film.

    Yield a change for each moved review. `named` has all the films in the imported file. If a
    folder's film is not among them, the whole folder moves when all of its reviews go to one film,
    or when only its year is added or corrected.
    """
    in_place = set(map(store.find, named)) if moves else set()
    by_folder = defaultdict(list)
    for match in moves:
        by_folder[match.copy.folder].append(match)
    for origin, matches in by_folder.items():
        film, *other_films = dict.fromkeys(match.arrival.film for match in matches)
        old_path, old_film = origin.path, origin.film
        is_all = len(matches) == len(origin.copies) and not origin.hand_written()
        is_whole = is_all or is_same_film(film, origin.film)
        if is_whole and not other_films and origin not in in_place:
            moved = list(origin.copies.values())
            _move_folder(store, origin, film)
        else:
            moved = [match.copy for match in matches]
            for match in matches:
                _move_copy(match.copy, store.folder_for(match.arrival.film))
            if origin not in in_place and film.title == old_film.title:
                cause = f"the source now calls this film {film}, but its other reviews stay here"
                fix = f"If it is one film, move them to {moved[0].folder.path}/"
                report.warnings.append(Problem(f"{old_path}/", cause, fix))
        for copy in (copy for copy in moved if copy.exists):
            old_place = old_film if copy.folder.path == old_path else f"{old_path}/"
            yield Change("moved", str(copy.folder.film), copy.path, f"from {old_place}")


def hold_back_new_films(
    store: ReviewStore, source: str, named: Iterable[FilmName]
) -> Iterator[Problem]:
    """Mark a newly imported film as a draft if it may be the same film as an existing draft.

    Yield a warning for each one. `source` is the hash of the imported file's path, and `named` has
    all the films in that file.
    """
    new = FilmIndex[StagedFolder]()
    for folder in (folder for folder in store.folders if not folder.name_on_disk):
        new.add(*folder.film, folder)
    suspects = [(f, path) for film, path in store.put_aside() for f in new.find(*film)]
    drafts = [folder for folder in store.folders if folder.name_on_disk and folder.facts.draft]
    in_place = set(map(store.find, named)) if drafts else set()
    for draft in drafts:
        suspects += [(copy.folder, draft.path) for copy in draft.moved_out.values()]
        sources = {old["source"] for copy in draft.copies.values() for old in copy.sightings}
        for folder in () if draft in in_place else new.namesakes(draft.film.title):
            if source in sources or is_same_film(folder.film, draft.film, _REMAKE):
                suspects.append((folder, draft.path))
    for folder, path in suspects:
        if not (folder.name_on_disk or folder.facts.draft):
            folder.set_facts({"draft": True}, are_imported=False)
            cause = f"it may be the same film as the draft {path}/, so it is a draft too"
            fix = "If it is another film, remove draft = true"
            yield Problem(f"{folder.path}/{folder.movie_file}", cause, fix)


def _move_folder(store: ReviewStore, origin: StagedFolder, film: FilmName) -> None:
    target = store.find(film)
    if target in (None, origin):
        store.retitle(origin, film)
        return
    target = store.folder_for(film)
    for copy in list(origin.copies.values()):
        _move_copy(copy, target)
    if not origin.is_held_back:
        origin.successor = target
        _carry_facts(origin, target)


def _move_copy(copy: Copy, target: StagedFolder) -> None:
    origin, old_name, name = copy.folder, copy.file, copy.file
    if origin is target:
        return
    while name in target.copies or target.get(name) is not None:
        name = f"review-{short_hash(name)}.md"
    data = origin.get(old_name)
    copy.put_in(target, name)
    if data is None:
        return
    images = (image for image in origin.names() if image.encode() in data and "/" not in image)
    for image in (image for image in images if target.get(image) is None):
        if suffix(image) in IMAGE_SUFFIXES:
            target.writes[image] = origin.get(image)
    origin.writes[old_name], target.writes[name] = None, data
    origin.moved_out[old_name] = copy
    if old_name in origin.marks:
        target.marks[name] = origin.marks[old_name]
    if origin.is_held_back and not target.is_held_back:
        target.edit(name, {"draft": True})


def _carry_facts(origin: StagedFolder, target: StagedFolder) -> None:
    """Copy a film's credits and poster to its new folder. The old folder is usually deleted.

    The old folder stays if it has any other file or fact, or a comment in its movie.toml.
    """
    ours, theirs = (f.facts.model_dump(exclude_defaults=True) for f in (origin, target))
    facts = {key: value for key, value in ours.items() if key not in _NOT_CARRIED}
    missing = {key: value for key, value in facts.items() if key not in theirs}
    poster, carried = _poster(origin), None
    if poster and _poster(target):
        missing.pop("poster", None)
    elif poster in origin.names() and target.get(poster) is None:
        target.writes[poster], carried = origin.get(poster), poster
        if not _poster(target):
            missing["poster"] = poster
    if missing:
        target.set_facts(missing, are_imported=False)
    has_comments = b"#" in (origin.get(origin.movie_file) or b"")
    is_all_carried = all((theirs | missing).get(key) == value for key, value in facts.items())
    left = [
        name for name in origin.names() if name != carried and not name.startswith(IMAGE_PREFIX)
    ]
    if is_all_carried and not (has_comments or left):
        origin.writes |= dict.fromkeys([origin.movie_file, *origin.names()])


def _poster(folder: StagedFolder) -> str | None:
    return folder.facts.poster or find_poster(folder.names(), folder.film.title, folder.name)

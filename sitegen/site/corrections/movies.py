"""Apply corrections.toml to one movie: first drafts and spoilers, then changes to opinions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sitegen.errors import Kind, Report
from sitegen.model import Analysis, Movie, Profile, Review, polarity_of
from sitegen.site.corrections.by_review import UPDATE_IT, Unmatched, match_entries
from sitegen.site.corrections.entries import CORRECTIONS_FILE, Entry, MentionCorrection, ReviewMark
from sitegen.site.corrections.opinions import correct_review, places
from sitegen.site.corrections.quotes import has_quote
from sitegen.site.settings import Config
from sitegen.sources import Folder, privacy
from sitegen.sources.folders import REVIEWS
from sitegen.sources.movies import MovieReviews, read_folder
from sitegen.support.slugs import fold


class Remark(Struct, frozen=True, array_like=True):
    """A message about an entry of corrections.toml. The entry's line number is added later."""

    identity: str  # of the entry
    cause: str
    fix: str


class Feedback(Struct, frozen=True, array_like=True):
    """The errors, warnings and notes about one movie's entries in corrections.toml."""

    errors: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    words: tuple[str, ...] = ()  # those of the `[words]` table that its reviews have


class CuratedMovie(NamedTuple):
    """A movie's reviews, after applying the draft and spoiler settings in corrections.toml.

    It also holds the corrections of opinions, which are applied once the reviews are analysed.
    """

    movie: Movie
    reviews: tuple[Review, ...]  # those that may be published
    drafts: tuple[Review, ...]  # held back by their own file or by a mark
    entries: dict[str, list[Entry]]  # by the review's id
    unmatched: list[Unmatched]
    has_page: bool

    def marks(self, review: Review) -> list[ReviewMark]:
        return [e for e in self.entries.get(review.id, ()) if isinstance(e, ReviewMark)]

    def corrections(self, review: Review) -> list[MentionCorrection]:
        return [e for e in self.entries.get(review.id, ()) if isinstance(e, MentionCorrection)]

    def correct(self, review: Review, analysis: Analysis, lead: str) -> tuple[Analysis, set[str]]:
        """Return a review's corrected analysis, and the hashes of the corrections that it used."""
        return correct_review(review.text, analysis, self.corrections(review), lead, self.people)

    def correct_excerpt(self, text: str, analysis: Analysis, lead: str) -> Analysis:
        """Apply this movie's corrections to the analysis of a text, such as part of a review.

        It uses the corrections of the reviews that contain the text, and those that name no review.
        """
        same = [review for review in self.reviews if review.text == text]
        ids = {r.id for r in same or (review for review in self.reviews if text in review.text)}
        matched = [(e, id in ids) for id, entries in self.entries.items() for e in entries]
        matched += [(entry, False) for one in self.unmatched for entry in one.entries]
        entries = {
            entry.identity: entry
            for entry, is_own in matched
            if isinstance(entry, MentionCorrection) and (is_own or not entry.review)
        }
        return correct_review(text, analysis, [*entries.values()], lead, self.people)[0]

    @property
    def people(self) -> tuple[str, ...]:
        """The names of the movie's directors and cast."""
        return tuple(dict.fromkeys((*self.movie.director, *self.movie.cast)))


def read_curated(
    folder: Folder, config: Config, entries: Sequence[Entry], report: Report
) -> CuratedMovie | None:
    """Read a movie, and apply the drafts and spoilers that corrections.toml marks.

    Return None if the whole movie is private or a draft.
    """
    if not (read := read_folder(folder, config, report)):
        return None
    curated = curate(read, entries)
    for review in curated.drafts[len(read.held_back) :]:
        privacy.hold_back(review.source, f"{CORRECTIONS_FILE} marks it as a draft", report)
    # A folder that never had a review keeps its page, which says that there are none yet.
    is_empty = not (curated.reviews or curated.movie.viewings)
    if is_empty and (folder.is_imported or _holds_back_files(folder, report)):
        return curated._replace(has_page=False)
    return curated


def _holds_back_files(folder: Folder, report: Report) -> bool:
    inside = (p for p in (*report.notes, *report.warnings) if p.kind is Kind.HELD_BACK)
    return any(problem.file.startswith(f"{REVIEWS}/{folder.name}/") for problem in inside)


def curate(read: MovieReviews, entries: Sequence[Entry]) -> CuratedMovie:
    """Match a movie's corrections to its reviews, and apply the draft and spoiler marks."""
    by_review, unmatched = match_entries(entries, (*read.public, *read.held_back))
    reviews, drafts = list[Review](), list(read.held_back)
    for review in read.public:
        marks = [entry for entry in by_review.get(review.id, ()) if isinstance(entry, ReviewMark)]
        spoilers = [mark.spoiler for mark in marks if mark.spoiler is not None]
        marked = replace(review, spoiler=spoilers[-1]) if spoilers else review
        (drafts if any(mark.draft for mark in marks) else reviews).append(marked)
    has_page = not any(one.stops_build for one in unmatched)
    return CuratedMovie(read.movie, tuple(reviews), tuple(drafts), by_review, unmatched, has_page)


def correct_movie(
    curated: CuratedMovie, analyses: Sequence[Analysis], lead: str
) -> tuple[list[Analysis], list[Remark]]:
    """Apply the corrections to each review's opinions, and report those that had no effect."""
    corrected, applied, missed = [], set(), {}
    for review, analysis in zip(curated.reviews, analyses, strict=True):
        result, identities = curated.correct(review, analysis, lead)
        corrected.append(result)
        applied |= identities
        for entry in curated.corrections(review):
            if entry.identity not in identities:
                missed[entry.identity] = _why_missed(entry, review, analysis)
    return corrected, [remark for identity, remark in missed.items() if identity not in applied]


def feedback_on(
    curated: CuratedMovie,
    misses: Iterable[Remark] = (),
    notes: Iterable[Remark] = (),
    words: Iterable[str] = (),
) -> Feedback:
    """Collect the errors, warnings and notes about one movie's corrections in corrections.toml.

    `misses` are warnings about corrections that had no effect. They and `notes` are included in the
    result. `words` are the keys of that file's `[words]` table; the result lists those that occur
    in the movie's reviews.
    """
    reviews = *curated.reviews, *curated.drafts
    errors = [remark_on(one) for one in curated.unmatched if one.stops_build]
    warnings = [remark_on(one) for one in curated.unmatched if not one.stops_build]
    return Feedback(
        tuple(errors),
        (*warnings, *misses, *_unknown_people(curated)),
        tuple(notes),
        tuple(word for word in words if any(has_quote(word, r.text) for r in reviews)),
    )


def remark_on(unmatched: Unmatched) -> Remark:
    return Remark(unmatched.entries[0].identity, unmatched.cause, unmatched.fix)


def outvoted(profile: Profile, lead: str) -> Iterator[Remark]:
    """Yield a note for each corrected opinion that other opinions in the same review outweigh.

    A review counts only once for each aspect, so such a correction does not change the movie's
    score. There is no note if those other opinions were corrected or confirmed too.
    """
    for judged in profile.reviews:
        verdicts = [
            (m.aspect, m.verdicts[lead]) for m in judged.analysis.mentions if lead in m.verdicts
        ]
        for aspect, verdict in verdicts:
            if not (verdict.correction and verdict.corrected and verdict.score):
                continue
            voice = polarity_of(judged.voices[lead].get(aspect, 0))
            against = (v for a, v in verdicts if a == aspect and v.score * verdict.score < 0)
            if voice != verdict.polarity and not all(v.correction for v in against):
                cause = (
                    f"this opinion is now {verdict.polarity}, but with its other opinions on "
                    f"{aspect} the review '{judged.review.id}' counts as {voice}"
                )
                yield Remark(verdict.correction, cause, "Check those too, at the desk")


def _unknown_people(curated: CuratedMovie) -> Iterator[Remark]:
    credited = set(map(fold, curated.people))
    entries = {e.identity: e for review in curated.reviews for e in curated.corrections(review)}
    for identity, entry in entries.items():
        for name in (name for name in entry.people or () if fold(name) not in credited):
            cause = f"'{name}' is not in the credits of '{entry.movie}'"
            yield Remark(identity, cause, "Spell the name as director or cast does in movie.toml")


def _why_missed(entry: MentionCorrection, review: Review, analysis: Analysis) -> Remark:
    quote = f"'{entry.quote}'"
    if not places(entry, review.text):
        return Remark(entry.identity, f"{quote} is not there {entry.occurrence} times", UPDATE_IT)
    if analysis.polarity is None:
        cause = f"{quote} is in a review that could not be read, which no bar counts"
        return Remark(entry.identity, cause, "Remove it")
    on = f" on {aspect}" if (aspect := entry.was or (entry.drop and entry.aspect)) else ""
    fix = "Remove the entry" if entry.drop else "To add one, give both aspect and polarity"
    return Remark(entry.identity, f"no opinion{on} is found in {quote}", fix)

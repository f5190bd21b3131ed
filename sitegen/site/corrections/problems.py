"""Report the corrections and introductions that name nothing, each with its likely cause."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from sitegen.errors import Problem, Report
from sitegen.model import Movie, Page, Profile
from sitegen.site.corrections.entries import (
    CORRECTIONS_FILE,
    HEADINGS,
    Corrections,
    Entry,
    ReviewMark,
    folder_names,
    title_names,
)
from sitegen.site.corrections.movies import UPDATE_IT, Remark
from sitegen.site.corrections.quotes import find_quote
from sitegen.site.schema import line_of
from sitegen.support.slugs import fold

_QUOTES_TRIED = 3  # of one missing movie, since each is looked for in every review


class NameChecker:
    def __init__(
        self,
        text: str,
        corrections: Corrections,
        folders: Iterable[str],
        movies: Mapping[Movie, Callable[[], Profile]],
    ) -> None:
        """`folders` include those of drafts, and `movies` load the published ones."""
        self._text, self._corrections = text, corrections
        self._folders, self._movies = folders, movies
        self._renamed: dict[str, Movie] = {}

    def located(self, remarks: Iterable[Remark]) -> list[Problem]:
        found = (
            Problem(CORRECTIONS_FILE, r.cause, r.fix, self._lines.get(r.identity)) for r in remarks
        )
        return sorted(found, key=lambda problem: problem.line or 0)

    def check_movies(self, report: Report) -> None:
        orphans: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._corrections.entries:
            orphans[entry.movie].append(entry)
        for name, entries in orphans.items():
            if fold(name) in self._folder_names or fold(name) in self._by_name:
                continue
            holder = self._holder_of(entries)
            if likely := holder or self._named_like(name):
                self._renamed[fold(name)] = likely
            more = f", which {len(entries):,} entries name" if len(entries) > 1 else ""
            problem = Problem(
                CORRECTIONS_FILE,
                f"there is no movie '{name}'{more}",
                f"Did you mean '{likely.folder}'?" if likely else UPDATE_IT,
                self._lines.get(entries[0].identity),
            )
            # If the folder was only renamed, building would publish what the curator had hidden.
            hides = any(isinstance(e, ReviewMark) and (e.draft or e.spoiler) for e in entries)
            (report.errors if hides else report.warnings).append(problem)

    def check_introductions(self, introductions: Mapping[str, Page]) -> Iterator[Problem]:
        known = {n for f in self._folders for n in (f, folder_names(f)[1])} if introductions else ()
        for name, page in introductions.items():
            if name not in known:
                likely = self._renamed.get(fold(name)) or self._named_like(name)
                fix = (
                    f"Did you mean {likely.slug}.md?" if likely else "Name it as the movie's folder"
                )
                yield Problem(page.source, f"skipped: there is no movie '{name}'", fix)

    def check_words(self, found: set[str]) -> Iterator[Problem]:
        for word in (word for word in self._corrections.words if word not in found):
            line = line_of(self._text, ["words", word])
            yield Problem(CORRECTIONS_FILE, f"no review has the word '{word}'", "Remove it", line)

    def _holder_of(self, entries: Iterable[Entry]) -> Movie | None:
        """Find the movie whose reviews hold the entries' longest quotes."""
        quotes = sorted((e.quote for e in entries if e.quote), key=len)[-_QUOTES_TRIED:]

        def held(movie: Movie) -> int:
            text = "\n".join(scored.review.text for scored in self._movies[movie]().reviews)
            return sum(bool(find_quote(quote, text)) for quote in quotes)

        counts = {movie: held(movie) for movie in self._movies} if quotes else {}
        most = max(counts.values(), default=0)
        best = [movie for movie, count in counts.items() if count == most]
        return best[0] if most and len(best) == 1 else None

    def _named_like(self, name: str) -> Movie | None:
        close = get_close_matches(fold(name), self._by_name, 1)
        longer = (known for known in self._by_name if fold(name) in known)
        return self._by_name.get(next(iter(close or longer), ""))

    @cached_property
    def _folder_names(self) -> set[str]:
        return {name for folder in self._folders for name in folder_names(folder)}

    @cached_property
    def _by_name(self) -> dict[str, Movie]:
        return {
            name: movie
            for movie in self._movies
            for name in (*title_names(movie.title, movie.year), *folder_names(movie.folder))
        }

    @cached_property
    def _lines(self) -> dict[str, int]:
        lines = self._text.split("\n")
        numbers = (n for kind in HEADINGS for n, line in enumerate(lines, 1) if kind.match(line))
        return {e.identity: n for e, n in zip(self._corrections.entries, numbers, strict=False)}

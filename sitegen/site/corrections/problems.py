"""Report the corrections, and the pages in content/movies/, that match nothing in the site."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from sitegen.errors import Problem, Report
from sitegen.model import Page
from sitegen.site.corrections.by_movie import EntriesByMovie
from sitegen.site.corrections.entries import CORRECTIONS_FILE
from sitegen.site.corrections.movies import Feedback, Remark, remark_on
from sitegen.site.lookup import folder_names, similar_names
from sitegen.site.schema import line_of


def report_entries(entries: EntriesByMovie, feedback: Sequence[Feedback], report: Report) -> None:
    """Report the problems with every movie's entries in corrections.toml, with line numbers."""
    errors = [remark_on(one) for one in entries.unmatched if one.stops_build]
    warnings = [remark_on(one) for one in entries.unmatched if not one.stops_build]
    notes = [_renamed(entries, name, folder) for name, folder in entries.renamed.items()]
    for one in feedback:
        errors += one.errors
        warnings += one.warnings
        notes += one.notes
    lines = entries.file.lines() if errors or warnings or notes else {}

    def located(remarks: Iterable[Remark]) -> list[Problem]:
        found = (Problem(CORRECTIONS_FILE, r.cause, r.fix, lines.get(r.identity)) for r in remarks)
        return sorted(dict.fromkeys(found), key=lambda problem: problem.line or 0)

    report.errors += located(errors)
    report.warnings += located(warnings)
    report.notes += located(notes)

    in_use = {word for one in feedback for word in one.words}
    for word in (word for word in entries.file.corrections.words if word not in in_use):
        cause = f"no review has the word '{word}'"
        line = line_of(entries.file.text, ["words", word])
        report.warnings.append(Problem(CORRECTIONS_FILE, cause, "Remove it", line))


def unmatched_introductions(
    introductions: Mapping[str, Page], folders: Iterable[str], renamed: Mapping[str, str]
) -> Iterator[Problem]:
    """Yield a warning for each page in content/movies/ that is not named after a movie."""
    if not introductions:
        return
    slugs = {folder: folder_names(folder)[1] for folder in folders}
    slugs |= {slug: slug for slug in slugs.values()}
    for name, page in introductions.items():
        if name not in slugs:
            likely = renamed.get(name) or next(iter(similar_names(name, slugs)), "")
            fix = f"Did you mean {slugs[likely]}.md?" if likely else "Name it as the movie's folder"
            yield Problem(page.source, f"skipped: there is no movie '{name}'", fix)


def _renamed(entries: EntriesByMovie, name: str, folder: str) -> Remark:
    first = next(entry for entry in entries.about(folder) if entry.movie == name)
    cause = f"the entries for '{name}' apply to '{folder}', whose reviews have their quotes"
    return Remark(first.identity, cause, "Update them at the desk of sitegen serve")

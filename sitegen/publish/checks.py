"""Check the built site before it is published, for clashing paths, broken links and its size."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec import Struct

from sitegen.errors import Problem, Report
from sitegen.publish.survey import Stamp

PAGES_LIMIT = 1_000_000_000  # bytes that GitHub Pages will publish


class Written(Struct, frozen=True, array_like=True):
    """A group of output files that were rendered together, and the links in them."""

    source: str  # what messages call the group, as in "reviews/heat"
    files: dict[str, Stamp]
    links: tuple[str, ...]  # the other paths in the output that they point to


def check_files(groups: Collection[Written], report: Report) -> dict[str, Stamp]:
    """Report clashing paths, broken links and too large a size. Return all the site's files."""
    check_paths(((group.source, group.files) for group in groups), report)
    files = {path: stamp for group in groups for path, stamp in group.files.items()}
    for group in groups:
        report.warnings += broken_links(group.source, group.links, files.__contains__)
    check_size(files, report)
    return files


def check_paths(groups: Iterable[tuple[str, Iterable[str]]], report: Report) -> None:
    """Report an error where two pages or files would be published at the same path."""
    owners: dict[str, str] = {}
    for source, paths in groups:
        for path in paths:
            # On Windows and macOS, two names that differ only in case are the same file.
            if (owner := owners.setdefault(path.casefold(), source)) != source:
                cause = f"this and {owner} would both be published as {path}"
                report.errors.append(Problem(source, cause, "Rename one of them"))
                break


def broken_links(source: str, links: Iterable[str], exists: Callable[[str], bool]) -> list[Problem]:
    fix = "Correct the link, or remove it"
    return [
        Problem(source, f"links to {link}, which the site does not have", fix)
        for link in links
        if not exists(link) and not exists(f"{link}/index.html")
    ]


def check_size(files: Mapping[str, Stamp], report: Report) -> None:
    if (size := sum(size for size, _ in files.values())) > 0.9 * PAGES_LIMIT:
        cause = f"The site is {size / 1e6:,.0f} MB, and GitHub Pages takes at most 1 GB"
        report.warnings.append(Problem("", cause, "Shrink the posters, or publish fewer quotes"))

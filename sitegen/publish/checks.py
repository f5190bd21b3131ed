"""Check the site as a whole before it is published."""

from collections.abc import Collection, Container

from msgspec import Struct

from sitegen.errors import Problem, Report
from sitegen.publish.safety import check_size
from sitegen.publish.survey import Stamp


class Written(Struct, frozen=True, array_like=True):
    """Files of the output that were made together."""

    source: str  # names them in messages
    files: dict[str, Stamp]
    links: tuple[str, ...]  # the other paths in the output that they point to


def check_files(
    groups: Collection[Written], postponed: Container[str], report: Report
) -> dict[str, Stamp]:
    """List every file. Two with one path are an error, and a broken link is a warning."""
    files: dict[str, Stamp] = {}
    owners: dict[str, str] = {}
    for group in groups:
        files |= group.files
        for path in group.files:
            # Windows and macOS cannot keep apart two names that differ only in case.
            if (owner := owners.setdefault(path.casefold(), group.source)) != group.source:
                cause = f"this and {owner} would both be published as {path}"
                report.errors.append(Problem(group.source, cause, "Rename one of them"))
                break
    for group in groups:
        for link in group.links:
            if link not in files and not _will_be_there(link, files, postponed):
                cause = f"links to {link}, which the site does not have"
                fix = "Correct the link, or remove it"
                report.warnings.append(Problem(group.source, cause, fix))
    check_size(files, report)
    return files


def _will_be_there(link: str, files: Container[str], postponed: Container[str]) -> bool:
    page = f"{link}/index.html"
    return page in files or link in postponed or page in postponed

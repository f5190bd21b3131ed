"""The editorial pages of content/, and the files beside them."""

from collections.abc import Iterator
from pathlib import Path

from sitegen.errors import Problem, Report
from sitegen.model import Content, Page
from sitegen.sources.entries import read_document
from sitegen.sources.files import decode, locate, read_file, suffix
from sitegen.sources.folders import listing
from sitegen.sources.markup import one_line

CONTENT = "content"


def read_content(root: Path, report: Report) -> Content:
    home, introductions, pages, assets = None, {}, [], []
    for path in _files(root, CONTENT, report) if (root / CONTENT).is_dir() else ():
        with report.catching():
            if suffix(path) not in (".md", ".markdown"):
                locate(root, path)
                assets.append(path)
            elif page := _page(root, path):
                match path.rpartition(".")[0].split("/")[1:]:
                    case [name] if name.lower() == "index":
                        home = page
                    case ["movies", name]:
                        introductions[name] = page
                    case _:
                        pages.append(page)
    return Content(home, introductions, tuple(pages), tuple(assets))


def _page(root: Path, path: str) -> Page | None:
    """None for a draft."""
    text = decode(read_file(root, path), path)
    [entry] = read_document(text, path, {"title": "title"}, Report()).entries
    title = one_line(entry.fields.get("title", "")) or None
    return None if entry.is_draft else Page(path, title, entry.fields["text"].lstrip("\n"))


def _files(root: Path, folder: str, report: Report) -> Iterator[str]:
    with report.catching():
        for entry in listing(root, folder):
            path = f"{folder}/{entry.name}"
            if not entry.is_dir():
                yield path
            elif entry.is_symlink():
                fix = "Copy the folder here instead"
                report.warnings.append(Problem(path, "skipped: it is a link to a folder", fix))
            else:
                yield from _files(root, path, report)

"""Read the curator's Markdown pages in content/, and find the other files to publish there."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sitegen.errors import Problem, Report, SiteError
from sitegen.formatting.characters import one_line
from sitegen.model import Content, Page
from sitegen.sources import privacy
from sitegen.sources.assets import CONTENT, files_in_use
from sitegen.sources.comments import split_comments
from sitegen.sources.decoding import decode, mend
from sitegen.sources.dialects import with_standard_folds
from sitegen.sources.files import locate, read_file, suffix
from sitegen.sources.folders import REVIEWS, listing, load_folder, movie_folders
from sitegen.sources.formats.post import HUGO_SECTION, read_post
from sitegen.sources.markup import linked_addresses
from sitegen.sources.movies import is_held_back
from sitegen.sources.personal import with_public_links
from sitegen.support.slugs import slugify

_MARKDOWN = (".md", ".markdown")
_INTRODUCTIONS = f"{CONTENT}/movies"


def read_content(root: Path, report: Report) -> Content:
    """Read the public pages of content/, and list the other files there that the site uses.

    Each private or unused file gets a note in `report`.
    """
    pages, others = [], []
    for path in _files(root, CONTENT, report) if (root / CONTENT).is_dir() else ():
        with report.catching():
            locate(root, path)
            if reason := _why_private(root, path, report):
                privacy.hold_back(path, reason, report)
            elif suffix(path) not in _MARKDOWN:
                others.append(path)
            else:
                pages.append(_page(root, path, report))

    home, introductions, standalone = None, {}, []
    for page in pages:
        match page.source.rpartition(".")[0].split("/")[1:]:
            case [name] if name.lower() == "index":
                home = page
            case ["movies", name]:
                introductions[name] = page
            case _:
                standalone.append(page)
    shown = [*filter(None, [home]), *standalone]
    shown += _of_published_movies(root, introductions) if others else []
    return Content(home, introductions, tuple(standalone), _used(root, others, shown, report))


def without_introductions(
    root: Path, content: Content, names: Collection[str], report: Report
) -> Content:
    """Return the site's content without the pages that introduce the movies in `names`.

    Images and other files that only those pages use are left out too.
    """
    kept = {name: page for name, page in content.introductions.items() if name not in names}
    assets = content.assets
    if assets and any(linked_addresses(content.introductions[name].markdown) for name in names):
        shown = [*filter(None, [content.home]), *content.pages, *kept.values()]
        assets = _used(root, assets, shown, report)
    return Content(content.home, kept, content.pages, assets)


def _used(root: Path, paths: Sequence[str], pages: list[Page], report: Report) -> tuple[str, ...]:
    """Return the files that the pages or templates use, and list the unused ones in `report`."""
    used = files_in_use(root, list(paths), pages, report)
    for path in paths:
        if path not in used:
            fix = f"To publish it, link to it or move it into {CONTENT}/static/"
            report.notes.append(Problem(path, "held back: no page or template uses it", fix))
    return tuple(path for path in paths if path in used)


def _why_private(root: Path, path: str, report: Report) -> str:
    folder, name = posixpath.split(path)
    if folder != _INTRODUCTIONS and privacy.is_named_private(name):  # a film may be called anything
        return "its name says that it is private"
    if suffix(name) not in (*_MARKDOWN, ".html", ".htm"):
        return ""
    if name != HUGO_SECTION and "/_" in path:
        return "a page whose name or folder starts with _ is not published"
    post = read_post(decode(read_file(root, path), path), path)
    return privacy.why_post_private(post.values, report) or privacy.why_text_private(post.body)


def _why_folder_private(root: Path, folder: str, report: Report) -> str:
    if privacy.names_private_things(posixpath.basename(folder)):
        return "its name says that it is private"
    section = f"{folder}/{HUGO_SECTION}"
    reason = _why_private(root, section, report) if (root / section).is_file() else ""
    return reason and f"in its {HUGO_SECTION}, {reason}"


def _page(root: Path, path: str, report: Report) -> Page:
    post = read_post(mend(decode(read_file(root, path), path, report=report)), path)
    markdown, had_comment = split_comments(post.body, keep_code=True)
    public = with_public_links(markdown)
    if had_comment:
        privacy.hold_back_part(path, "a comment within the text", report)
    if public != markdown:
        privacy.hold_back_part(path, "a password or a token in a link", report)
    title = next((value for key, value in post.values.items() if key.lower() == "title"), "")
    return Page(path, one_line(title) or None, with_standard_folds(public).lstrip("\n"))


def _of_published_movies(root: Path, introductions: dict[str, Page]) -> Iterator[Page]:
    if not introductions or not (root / REVIEWS).is_dir():
        return
    for folder in movie_folders(root, Report()):
        page = introductions.get(folder) or introductions.get(slugify(folder))
        with suppress(SiteError):  # It is reported when the movie's reviews are read.
            if page and not is_held_back(load_folder(root, folder)):
                yield page


def _files(root: Path, folder: str, report: Report) -> Iterator[str]:
    """Yield the files in a folder and below, unless the folder is private."""
    with report.catching():
        if reason := _why_folder_private(root, folder, report):
            privacy.hold_back(f"{folder}/", reason, report)
            return
        for entry in listing(root, folder):
            path = f"{folder}/{entry.name}"
            if not entry.is_dir():
                yield path
            elif entry.is_symlink():
                fix = "Copy the folder here instead"
                report.warnings.append(Problem(path, "skipped: it is a link to a folder", fix))
            else:
                yield from _files(root, path, report)

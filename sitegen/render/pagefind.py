"""Make a full-text index with Pagefind, whose script searches it in the reader's browser."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup
from msgspec import Struct, json

from sitegen.errors import Problem, SiteError
from sitegen.render.bundle import Files
from sitegen.support.languages import ENGLISH
from sitegen.support.slugs import short_hash

# Files for Pagefind's own user interfaces and its worker thread, which our page does not use.
_UNUSED = ("*-ui.*", "pagefind-highlight.js", "pagefind-worker.js")
# A browser loads 8 bytes for each of Pagefind's pages before its first search. So on a site with
# more documents than this, a few with the same title share a page.
_FEW_PAGES = 4000
# Pagefind needs about 90 bytes of memory for each character, so it gets this many at a time.
_LARGEST_PART = 6_000_000
_MOST_TEXT_FILES = 1000  # The texts of one part are stored in this many files at most.
# static/words.js splits a page's text into documents again, at these headings.
_SECTION = Markup('<h2 id="{0.language}|{0.path}">{0.author}</h2><p>{0.headline}</p>{0.text}')
_PAGE = Markup(
    '<html><meta data-pagefind-meta="title[content]" content="{}"><body>{}</body></html>'
)


class SearchDocument(Struct, frozen=True, array_like=True):
    """A review as the search index holds it. Everything in it becomes public."""

    path: str  # where a result leads, from the top of the site
    title: str
    author: str
    language: str
    headline: str
    text: str


def index_files(documents: Sequence[SearchDocument]) -> Files:
    """Build the search index of some reviews. Return the files that the browser loads, by path.

    A large index is split into parts. `parts.json` lists their folders.
    """
    if not documents:
        return {}
    # One index serves every language. It knows the word endings of the commonest one.
    language = Counter(one.language or ENGLISH for one in documents).most_common(1)[0][0]
    pages = list(_pages(documents))
    count = min(ceil(sum(len(one.text) for one in documents) / _LARGEST_PART), len(pages))
    folders = ["", *(f"{number}/" for number in range(1, count))]
    files = {"parts.json": json.encode(folders)}
    for number, folder in enumerate(folders):
        # Pages are dealt out in turn, so that all parts are alike and their scores can be compared.
        part = _index_part(pages[number :: len(folders)], language)
        files |= {folder + name: data for name, data in part.items()}
    return files


def _index_part(pages: Sequence[Sequence[SearchDocument]], language: str) -> Files:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "site").mkdir()
        for page in pages:
            (folder / "site" / f"{short_hash(page[0].path)}.html").write_bytes(_html(page))
        _run_pagefind(folder, language)
        made = (file for file in sorted((folder / "index").rglob("*")) if file.is_file())
        return {
            file.relative_to(folder / "index").as_posix(): file.read_bytes()
            for file in made
            if not any(map(file.match, _UNUSED))
        }


def _pages(documents: Sequence[SearchDocument]) -> Iterator[list[SearchDocument]]:
    """Group reviews into the pages that Pagefind indexes.

    Each review is one page. On a large site, several reviews of the same movie share a page.
    """
    size = ceil(len(documents) / _FEW_PAGES)
    for _, group in groupby(documents, attrgetter("title")):
        alike = list(group)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _html(page: Sequence[SearchDocument]) -> bytes:
    html = _PAGE.format(page[0].title, Markup().join(map(_SECTION.format, page)))
    # Pagefind would read a word such as ___PAGEFIND_WEIGHT___ in a review as its own marker.
    return html.encode().replace(b"PAGEFIND_", b"Pagefind_")


def _run_pagefind(folder: Path, language: str) -> None:
    # Pagefind's Python interface waits a tenth of a second for each document, so use its command.
    command = [sys.executable, "-m", "pagefind_bin", "--site=site", "--output-path=index"]
    options = ["--silent", f"--force-language={language}", f"--max-fragments={_MOST_TEXT_FILES}"]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        fix = "Install it again with: pip install --force-reinstall 'pagefind[bin]'"
        raise SiteError(Problem("", f"Pagefind could not index the reviews: {said}", fix))

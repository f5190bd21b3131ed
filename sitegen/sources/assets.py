"""Find which images and other files in content/ the site uses. Only those are published."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from sitegen.errors import Report
from sitegen.model import Page
from sitegen.sources.comments import split_comments
from sitegen.sources.files import is_ignored, read_config, read_file, suffix
from sitegen.sources.markup import linked_addresses

CONTENT = "content"
_TEMPLATES = "templates"
# Browsers, hosts, search engines and our own theme ask for these by name.
_ASKED_FOR = re.compile(
    r"static/.*|.*\.html?|CNAME|_headers|_redirects|(robots|humans|ads|app-ads|llms|keybase)\.txt"
    r"|(favicon|apple-touch-icon|android-chrome)[\w-]*\.\w+|[\w-]+\.webmanifest|manifest\.json"
    r"|browserconfig\.xml|BingSiteAuth\.xml|feed\.xml|tmdb\.svg"
)
_MAY_LINK = (".html", ".htm", ".css", ".js", ".svg", ".xml", ".webmanifest")
_TEMPLATE_SUFFIXES = (*_MAY_LINK, ".txt")
_QUOTED = re.compile(r"""(?<=["'(}])[^"'(){}<>\n]++""")
_FILLED_IN = re.compile(r"""\{\{|["'] ?[~+]""")  # as in "stills/{{ movie.slug }}.jpg"


def files_in_use(root: Path, paths: list[str], pages: Iterable[Page], report: Report) -> set[str]:
    """Return the files among `paths` that a page, a template or another published file links to.

    Files that browsers and hosts ask for by name, such as robots.txt, are always included.
    """
    known = set(paths)
    if not known:
        return set()
    wanted = {path for path in paths if _ASKED_FOR.fullmatch(path.removeprefix(f"{CONTENT}/"))}
    for page in pages:
        addresses = linked_addresses(page.markdown)
        wanted.update(_resolve(page.source, own) for own in _without_base(root, addresses))
    for file in (root / _TEMPLATES).rglob("*"):
        path = file.relative_to(root).as_posix()
        if suffix(path) in _TEMPLATE_SUFFIXES and not any(map(is_ignored, path.split("/"))):
            as_published = path.replace(_TEMPLATES, CONTENT, 1)
            wanted.update(_named_in(_code(root, path, report), as_published, paths))
    used: set[str] = set()
    while fresh := (wanted & known) - used:
        used |= fresh
        for path in fresh:
            if suffix(path) in _MAY_LINK:
                wanted.update(_named_in(_code(root, path, report), path, paths))
    return used


def _without_base(root: Path, addresses: Iterable[str]) -> Iterator[str]:
    """Turn each address that starts with the site's base_url into one that starts with /."""
    for address in addresses:
        base_url = read_config(root).base_url if "://" in address else ""
        yield address.replace(base_url, "/", 1) if base_url else address


def _code(root: Path, path: str, report: Report) -> str:
    """Return the text of a template, style or script, without its comments."""
    with report.catching():
        return split_comments(read_file(root, path).decode(errors="replace"))[0]
    return ""


def _named_in(code: str, source: str, paths: list[str]) -> Iterator[str]:
    """Yield the file paths that quoted strings in a template, style sheet or script may mean."""
    for string in _QUOTED.finditer(code):
        for address in {string[0], *re.split(r"[\s,]+", string[0])}:  # srcset lists several
            meanings = _resolve(source, address), _resolve(source, "/" + address.lstrip("./"))
            yield from meanings
            # If a template fills in the rest of the path, every file that starts so is kept.
            names_folder = "/" in address.strip("./") or address.endswith("/")
            if names_folder and _FILLED_IN.match(code, string.end()):
                starts = tuple(m + "/" * address.endswith("/") for m in meanings if m != CONTENT)
                yield from (path for path in paths if path.startswith(starts))


def _resolve(source: str, address: str) -> str:
    """Return the path in the site that an address in the file `source` refers to."""
    path = unquote(re.split("[?#]", html.unescape(address.strip()))[0])
    folder = CONTENT if path.startswith("/") else posixpath.dirname(source)
    return posixpath.normpath(f"{folder}/{path}")

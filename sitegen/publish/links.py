"""Find the links from a site's pages to its other files."""

import posixpath
import re
from collections.abc import Mapping
from functools import lru_cache
from html import unescape
from urllib.parse import unquote

_LINK = re.compile(rb"""<(?:a|link|script|img|source)\b[^>]*?\s(?:href|src)=["']([^"'#?]+)""")
_EXTERNAL = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def internal_links(files: Mapping[str, bytes], base_path: str) -> tuple[str, ...]:
    """List the site's paths that these HTML files link to, except the paths in `files` itself."""
    targets = {
        _resolve(posixpath.dirname(path), link, base_path)
        for path, data in files.items()
        if path.endswith(".html")
        for link in set(_LINK.findall(data))
    }
    return tuple(sorted(target for target in targets if target and target not in files))


@lru_cache(maxsize=4096)
def _resolve(folder: str, written: bytes, base_path: str) -> str | None:
    link = unquote(unescape(written.decode(errors="replace")))
    if _EXTERNAL.match(link):
        return None
    if link.endswith(("/", "..")) or link == ".":
        link = posixpath.join(link, "index.html")
    return posixpath.normpath(posixpath.join(base_path, folder, link)).removeprefix(base_path)

"""The blog or vault that holds some posts, and what its own settings keep unpublished."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources.decoding import decode
from sitegen.sources.files import read_bytes, suffix
from sitegen.sources.formats.json_records import flatten
from sitegen.sources.privacy import why_post_private

JEKYLL, PELICAN, OBSIDIAN = "_config.yml", "pelicanconf.py", ".obsidian"
_HUGO = ("hugo.toml", "hugo.yaml", "config.toml", "config.yaml")
_MARKERS = (JEKYLL, PELICAN, *_HUGO, OBSIDIAN)
_MARKED_PATH = re.compile(rf"(.*?)/({'|'.join(map(re.escape, _MARKERS))})(?:/.*)?")
_PELICAN_STATUS = re.compile(r"""^DEFAULT_METADATA[^}]*?status["']: *["'](\w+)""", re.M | re.I)


class Blog(NamedTuple):
    marker: str  # the file or folder that it is known by
    prefix: str  # where its files are in the collection
    below: str  # the part of it that the collection is; empty for the whole
    excluded: list[str]
    defaults: list[tuple[str, dict[str, str]]]  # front matter for the posts under each path

    def within(self, path: str) -> str:
        return f"{self.below}{path.removeprefix(self.prefix)}".strip("/")

    def is_machinery(self, path: str) -> bool:
        """Whether a file of a whole blog is something other than its writing."""
        is_content = self.marker in (JEKYLL, OBSIDIAN) or self.within(path).startswith("content/")
        return not self.below and not (is_content and suffix(path) in (".md", ".markdown", ".html"))

    def why_unpublished(self, path: str, front_matter: Mapping[str, str], report: Report) -> str:
        """What the user named is meant, though the blog excludes it."""
        own = self.within(path)
        if self.marker == JEKYLL and posixpath.basename(own).startswith("_"):
            return "Jekyll does not publish a file whose name starts with _"
        if any(_is_under(own, rule) and not _is_under(self.below, rule) for rule in self.excluded):
            return f"{self.marker} excludes it"
        given = {k: v for at, keys in self.defaults if _is_under(own, at) for k, v in keys.items()}
        stated = set(map(str.lower, front_matter))
        reason = why_post_private({k: v for k, v in given.items() if k not in stated}, report)
        return reason and f"in {self.marker}, {reason}"


def top_of_blog(source: Path) -> tuple[Path, str] | None:
    """Return the folder of the blog that a file or folder is in, and its marker."""
    for folder in (source.resolve(), *source.resolve().parents):
        for marker in _MARKERS:
            if (folder / marker).exists() and (
                marker not in _HUGO or (folder / "content").is_dir()
            ):
                return folder, marker
    return None


def find_blog(source: Path, name: str, files: Mapping[str, Callable[[], bytes]]) -> Blog | None:
    """Look around the source, and then among its `files`, which may be those of a zip."""
    if suffix(name) != ".zip" and (found := top_of_blog(source)):
        top, marker = found
        data = b"" if marker == OBSIDIAN else read_bytes(top / marker, marker)
        return _blog(marker, name, "/".join(source.resolve().relative_to(top).parts), data)
    for path in sorted(filter(None, map(_MARKED_PATH.fullmatch, files)), key=lambda m: len(m[1])):
        if path[2] not in _HUGO or any(file.startswith(f"{path[1]}/content/") for file in files):
            return _blog(path[2], path[1], "", b"" if path[2] == OBSIDIAN else files[path[0]]())
    return None


def _blog(marker: str, prefix: str, below: str, data: bytes) -> Blog:
    import yaml

    text = decode(data, marker)
    if marker == PELICAN:
        status = _PELICAN_STATUS.search(text)
        return Blog(marker, prefix, below, [], [("", {"status": status[1]})] if status else [])
    try:
        is_toml = suffix(marker) == ".toml"
        settings = tomllib.loads(text) if is_toml else yaml.load(text, yaml.BaseLoader) or {}
        excluded = list(map(str, _as_list(settings.get("exclude"))))
        rules = [*_as_list(settings.get("defaults")), *_as_list(settings.get("cascade"))]
        defaults = sorted(map(_default, rules), key=lambda rule: len(rule[0]))
    except (ValueError, AttributeError, RecursionError, yaml.YAMLError):
        cause = "cannot be read, so it is not known which posts it hides"
        raise SiteError(Problem(marker, cause, "Correct it, or copy the posts out")) from None
    return Blog(marker, prefix, below, excluded, defaults)


def _default(rule: dict[str, Any]) -> tuple[str, dict[str, str]]:
    """Read one of Jekyll's `defaults`, or one of Hugo's `cascade`."""
    if "values" in rule:
        scope = rule.get("scope") or {}
        path = scope.get("path") or (f"*_{scope['type']}" if "type" in scope else "")
        return str(path), flatten(rule["values"])
    target = rule.get("target") or rule.get("_target") or {}
    return f"content{target.get('path', '')}", flatten(rule)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _is_under(path: str, pattern: str) -> bool:
    pattern = pattern.strip("/")
    return not pattern or fnmatch(path, pattern) or fnmatch(path, f"{pattern}/*")

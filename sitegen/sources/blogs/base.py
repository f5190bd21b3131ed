"""What all kinds of blog have in common: a folder of files, and settings to read."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from sitegen.errors import Problem, Report, SiteError
from sitegen.sources.decoding import decode
from sitegen.sources.files import suffix
from sitegen.sources.privacy import why_post_private

POSTS = (".md", ".markdown", ".html")
# Folders of code, templates and built pages, in any kind of blog.
NOT_POSTS = {"_site", "_layouts", "_includes", "_data", "archetypes", "layouts", "themes"}
NOT_POSTS |= {"node_modules", "_templates", "templates", "vendor", "scaffolds"}
SETTINGS = r"\.(?:toml|ya?ml|json)"  # matches the suffix of a file of settings

_INVALID_SYNTAX = (ValueError, SyntaxError, RecursionError, re.error)
_UNEXPECTED_SHAPE = (TypeError, LookupError, AttributeError)
_GLOB_PARTS = {"**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:", "}": ")"}


class Tree(NamedTuple):
    """The files under a blog's top folder, on the disk or in a zip. Paths start at that folder."""

    names: Callable[[str], Collection[str]]  # what is in a folder; nothing if it is not there
    read: Callable[[str], bytes]

    def find(self, folder: str, pattern: str) -> list[str]:
        """Return the paths of the files in a folder whose names match a regular expression."""
        found = filter(re.compile(pattern).fullmatch, self.names(folder))
        return [posixpath.join(folder, name) for name in sorted(found)]

    def text(self, path: str) -> str:
        return decode(self.read(path), path)

    def settings(self, path: str) -> Any:
        """Parse a TOML, JSON or YAML file. Raises ValueError if it is not valid."""
        import yaml

        text = self.text(path)
        if suffix(path) in (".toml", ".json"):
            return tomllib.loads(text) if suffix(path) == ".toml" else json.loads(text)
        try:
            return yaml.safe_load(text) or {}
        except yaml.YAMLError as error:
            raise ValueError(error) from None


@dataclass(eq=False)
class Blog:
    """A folder of posts or notes for a program such as Hugo, Jekyll or Obsidian.

    There is a subclass for each program, which knows which posts that program publishes.
    """

    MARKERS: ClassVar[tuple[str, ...]] = ()  # Any of these names shows a blog of this kind.

    tree: Tree
    marker: str  # the file or folder by which it was recognised
    prefix: str  # the path of the blog, or of `below`, in the imported collection
    below: str  # the part of the blog that is being imported; empty for all of it

    def __post_init__(self) -> None:
        """Read the blog's settings, if this kind of blog has any."""

    @classmethod
    def find_marker(cls, tree: Tree) -> str | None:
        """Return the file, such as _config.yml, that marks a folder as this kind of blog."""
        return next((name for name in cls.MARKERS if name in tree.names("")), None)

    def is_not_a_post(self, path: str) -> bool:
        """Whether a file in a blog's folder is code, data or settings, and not a post.

        Always False if the user imports only a subfolder or a single file of the blog.
        """
        is_post = suffix(path) in POSTS and self._is_content(self._path_in_blog(path))
        return not self.below and not is_post

    def why_unpublished(
        self, path: str, front_matter: Callable[[], Mapping[str, str]], report: Report
    ) -> str:
        """Return the reason why the blog does not publish a post, or "" if it does.

        A path given on the command line is imported even if the blog's settings exclude it.
        """
        own = self._path_in_blog(path)
        reason = self._why_excluded(own)
        if reason and not (self.below and reason == self._why_excluded(self.below)):
            return reason
        if reason := self._why_section_private(own, report):
            return reason
        with reading_settings(self.marker):
            defaults = list(self._defaults(own))
        stated = front_matter() if defaults else {}
        settled = {key.lower() for key, value in stated.items() if value}
        for default in defaults:
            values = {k: v for k, v in default.values.items() if k.lower() not in settled}
            if reason := why_post_private(values, report):
                return f"in {default.file}, {reason}"
            if default.is_certain:
                settled.update(map(str.lower, values))
        return ""

    def _path_in_blog(self, path: str) -> str:
        """Turn the path of an imported file into its path from the blog's top folder."""
        return f"{self.below}{path.removeprefix(self.prefix)}".strip("/")

    def _is_content(self, path: str) -> bool:
        """Return whether a path is in the folders where the blog keeps its posts."""
        return True

    def _why_excluded(self, path: str) -> str:
        """Return the reason why the blog's program does not read a file or a folder, or ""."""
        return ""

    def _why_section_private(self, path: str, report: Report) -> str:
        """If a folder above a post is marked as private, return the reason. Otherwise return ""."""
        return ""

    def _defaults(self, path: str) -> Iterable["Default"]:
        """Return the front matter that a post inherits, with the highest priority first."""
        return ()


class Default(NamedTuple):
    """Default front matter, such as "draft: true", that a post gets from its blog's settings."""

    file: str
    values: Mapping[str, str]
    # If we cannot tell whether the rule applies, it may hide the post but never shows it.
    is_certain: bool = True


@contextmanager
def reading_settings(file: str) -> Iterator[None]:
    """Turn an error in reading a blog's settings into a SiteError, which stops the import."""
    try:
        yield
    except (*_INVALID_SYNTAX, *_UNEXPECTED_SHAPE) as error:
        cause = "the blog's settings cannot be read, so we cannot tell what it hides"
        cause += f" ({error!s:.80})"
        raise SiteError(Problem(file, cause, "Correct them, or copy the posts out")) from None


def as_list(value: Any) -> list[Any]:
    """Return a setting as a list, whether it was written as one value or as several."""
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def with_parents(path: str) -> Iterator[str]:
    """Yield a path and then each folder above it: "a/b/c", "a/b" and "a"."""
    while path.strip("/"):
        yield path
        path = posixpath.dirname(path)


def is_under(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def glob(pattern: str) -> re.Pattern[str]:
    """Compile a pattern with *, **, ?, [abc] and {this,that}. Only ** matches across a slash."""
    parts, depth = [], 0
    for part in re.findall(r"\*\*/|\*\*|\[[^\]]+\]|\\.|.", pattern):
        depth += (part == "{") - (part == "}")
        if part == "**/":
            parts.append("(?:.*/)?")
        elif part == "," and depth:
            parts.append("|")
        elif len(part) > 2:
            parts.append(part.replace("[!", "[^", 1))
        else:
            parts.append(_GLOB_PARTS.get(part) or re.escape(part[-1]))
    return re.compile("".join(parts), re.I)

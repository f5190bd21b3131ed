"""Recognise Hugo, Jekyll and other blogs, so that import leaves out what they do not publish."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from sitegen.sources.blogs.base import (
    NOT_POSTS,
    Blog,
    Tree,
    is_under,
    reading_settings,
    with_parents,
)
from sitegen.sources.blogs.hugo import Hugo
from sitegen.sources.blogs.jekyll import Jekyll
from sitegen.sources.blogs.others import OBSIDIAN, NodeBlog, Obsidian, Pelican
from sitegen.sources.files import read_bytes

__all__ = ["OBSIDIAN", "Blog", "blogs_around", "blogs_within"]

_KINDS: tuple[type[Blog], ...] = (Jekyll, Pelican, Hugo, Obsidian)


def blogs_around(source: Path, name: str) -> list[Blog]:
    """Search the folders above `source` for blogs. Return those found, the nearest first.

    `source` is the file or folder being imported, and `name` is the path that the import uses for
    it.
    """
    source = source.resolve()
    return [
        blog
        for top in source.parents
        for blog in _blogs_at(_on_disk(top), name, source.relative_to(top).as_posix(), _KINDS)
    ]


def blogs_within(name: str, files: Mapping[str, Callable[[], bytes]]) -> list[Blog]:
    """Find the blogs inside the imported folder or zip called `name`, the outermost first."""
    children: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for path in with_parents(file):
            children[posixpath.dirname(path)].add(posixpath.basename(path))

    def tree(top: str) -> Tree:
        return Tree(
            lambda folder: children.get(f"{top}/{folder}".rstrip("/"), ()),
            lambda path: files[f"{top}/{path}"](),
        )

    tops = [
        top
        for top in sorted(children)
        if is_under(top, name) and NOT_POSTS.isdisjoint(top.removeprefix(name).split("/"))
    ]
    blogs = [blog for top in tops for blog in _blogs_at(tree(top), top, "", _KINDS)]
    # Blogs of other kinds often have a package.json too, for their styles.
    return blogs or [blog for top in tops for blog in _blogs_at(tree(top), top, "", [NodeBlog])]


def _blogs_at(tree: Tree, prefix: str, below: str, kinds: Iterable[type[Blog]]) -> Iterator[Blog]:
    """Yield a Blog for each program, such as Hugo, that has its settings in the folder `tree`.

    One folder may give several, such as a Hugo site that is also edited with Obsidian.
    """
    for kind in kinds:
        if marker := kind.find_marker(tree):
            with reading_settings(marker):
                blog = kind(tree, marker, prefix, below)
            yield blog


def _on_disk(top: Path) -> Tree:
    return Tree(cache(partial(_names, top)), lambda path: read_bytes(top / path, path))


def _names(top: Path, folder: str) -> set[str]:
    try:
        return {path.name for path in (top / folder).iterdir()}
    except OSError:  # It is not a folder, or is one above the blog that we may not list.
        return set()

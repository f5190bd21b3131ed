"""Work out which posts are public in Pelican blogs, Node.js blogs and Obsidian vaults."""

import ast
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from sitegen.sources.blogs.base import POSTS, Blog, Default, Tree, is_under, with_parents
from sitegen.sources.files import suffix
from sitegen.sources.formats.post import as_values

OBSIDIAN = ".obsidian"


class Obsidian(Blog):
    """A folder of notes made with Obsidian. It has no settings that hide a note."""

    MARKERS = (OBSIDIAN,)


class Pelican(Blog):
    """A blog made with Pelican. We read the literal values in pelicanconf.py, and never run it."""

    MARKERS = ("pelicanconf.py",)

    def __post_init__(self) -> None:
        assignments = {
            target.id: node.value
            for node in ast.walk(ast.parse(self.tree.text(self.marker)))
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name)
        }

        def setting(name: str, default: Any) -> Any:
            return ast.literal_eval(assignments[name]) if name in assignments else default

        self._metadata = as_values(setting("DEFAULT_METADATA", {}))
        self._ignored = setting("IGNORE_FILES", [])
        self._excluded = [f"content/{folder}" for folder in setting("ARTICLE_EXCLUDES", [])]
        self._articles = [f"content/{folder}" for folder in setting("ARTICLE_PATHS", [""])]

    def _is_content(self, path: str) -> bool:
        return any(is_under(path, folder.rstrip("/")) for folder in self._articles)

    def _why_excluded(self, path: str) -> str:
        is_ignored = any(fnmatch(name, rule) for name in path.split("/") for rule in self._ignored)
        is_excluded = any(is_under(path, folder.rstrip("/")) for folder in self._excluded)
        return f"{self.marker} excludes it" if is_ignored or is_excluded else ""

    def _defaults(self, path: str) -> list[Default]:
        return [Default(self.marker, self._metadata)]


class NodeBlog(Blog):
    """A blog made with Astro, Eleventy, Gatsby, Next.js or a similar program.

    Its settings are JavaScript, which we cannot read, so we follow the conventions they share.
    """

    _NOT_CONTENT = frozenset({"dist", "public", "out", "build", "static"})

    @classmethod
    def find_marker(cls, tree: Tree) -> str | None:
        is_project = "package.json" in tree.names("")
        return "package.json" if is_project and cls._has_posts(tree, "") else None

    @classmethod
    def _has_posts(cls, tree: Tree, folder: str) -> bool:
        """Whether a subfolder of a Node.js project has Markdown files, which may be posts."""
        paths = [posixpath.join(folder, name) for name in tree.names(folder) if name[0] != "."]
        paths = [path for path in paths if path not in (*cls._NOT_CONTENT, "node_modules")]
        has_post = folder and any(suffix(path) in POSTS[:2] for path in paths)
        return bool(has_post) or any(cls._has_posts(tree, path) for path in paths)

    def _is_content(self, path: str) -> bool:
        top, _, rest = path.partition("/")
        return bool(rest) and top not in self._NOT_CONTENT

    def _why_excluded(self, path: str) -> str:
        names = (name for name in path.split("/") if name.startswith("_") and name != "_posts")
        return next((f"the name '{name}' starts with _" for name in names), "")

    def _defaults(self, path: str) -> Iterator[Default]:
        """Return the values that Eleventy gives to each post in posts/, from posts/posts.json."""
        for folder in with_parents(posixpath.dirname(path)):
            name = posixpath.basename(folder)
            for file in (f"{name}.11tydata.json", f"{name}.json"):
                if file in self.tree.names(folder):
                    settings = self.tree.settings(f"{folder}/{file}")
                    yield Default(f"{folder}/{file}", as_values(settings))

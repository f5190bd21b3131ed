"""Work out which posts a Hugo blog publishes. Zola has the same layout, so it is read here too."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from sitegen.errors import Report
from sitegen.sources.blogs.base import (
    SETTINGS,
    Blog,
    Default,
    Tree,
    as_list,
    glob,
    is_under,
    with_parents,
)
from sitegen.sources.formats.post import as_values, read_post
from sitegen.sources.privacy import why_post_private

_CONFIG_FOLDERS = ("config/production", "config/_default")  # the one that wins is first
_PAGE = r"(?:\.[\w-]+)?\.(?:md|markdown|html)"  # what follows a page's name, as in ".de.md"
_CASCADE_KEY = re.compile(r"(cascade(?:\.\d+)?)\.(?:(_?target)\.|params\.)?(.+)", re.I)


class Cascade(NamedTuple):
    """A Hugo rule that gives front matter, such as "draft: true", to a group of pages."""

    file: str
    values: dict[str, str]
    target: dict[str, re.Pattern[str]]

    def default_for(self, page: str) -> Default | None:
        """Return the front matter that this rule gives to a page, if the rule applies to it."""
        known = {"kind": "page", "environment": "production"}
        if any(key in self.target and not self.target[key].fullmatch(known[key]) for key in known):
            return None
        path = self.target.get("path", glob("**"))
        # A rule for a section hides its pages too. Older versions of Hugo match the file's name.
        if not any(map(path.fullmatch, [*with_parents(page), f"{page}.md", f"{page}/"])):
            return None
        is_certain = bool(path.fullmatch(page)) and self.target.keys() <= {"path", *known}
        return Default(self.file, self.values, is_certain)


class Mount(NamedTuple):
    """A folder from which Hugo reads content, with patterns for the files to use or skip."""

    source: str
    target: str = "content"
    included: tuple[re.Pattern[str], ...] = ()  # all files, if this is empty
    excluded: tuple[re.Pattern[str], ...] = ()

    def within(self, path: str) -> str:
        return path.removeprefix(self.source).strip("/")

    def leaves_out(self, path: str) -> bool:
        forms = [form for part in with_parents(self.within(path)) for form in (part, f"/{part}")]
        is_included = any(pattern.fullmatch(form) for pattern in self.included for form in forms)
        is_excluded = any(pattern.fullmatch(form) for pattern in self.excluded for form in forms)
        return is_excluded or (bool(self.included) and not is_included)


class Hugo(Blog):
    """A blog made with Hugo, and the rules in its settings for which posts are published.

    The rules of all its settings files are applied, even where Hugo lets one file override another.
    """

    def __post_init__(self) -> None:
        self._section = cache(self._read_section)
        self._is_bundle = cache(lambda folder: bool(self.tree.find(folder, f"index{_PAGE}")))
        self._cascades: list[Cascade] = []
        self._ignored: list[re.Pattern[str]] = []
        mounts: list[Mount] = []
        language_folders: list[str | None] = []
        for file in _config_files(self.tree):
            settings = _read_config(self.tree, file)
            languages = list(map(_lower_keys, _lower_keys(settings.get("languages")).values()))
            for table in (*languages, settings):
                self._cascades += _cascades(file, as_values({"cascade": table.get("cascade")}))
            language_folders += [table.get("contentdir") for table in languages]
            mounts += _mounts(settings)
            self._ignored += _ignored(settings)
        # Hugo reads content/ unless the settings name another folder for every language.
        if not mounts and not (language_folders and all(language_folders)):
            mounts.append(Mount("content"))
        mounts += [Mount(posixpath.normpath(folder)) for folder in language_folders if folder]
        self._mounts = sorted(mounts, key=lambda mount: -len(mount.source))

    @classmethod
    def find_marker(cls, tree: Tree) -> str | None:
        # Many programs have a config.toml, so that alone shows nothing.
        names = tree.names("")
        is_blog = not {"content", "archetypes"}.isdisjoint(names)
        files = _config_files(tree)
        return next((f for f in files if is_blog or f.split("/")[-1].startswith("hugo.")), None)

    def _mount_of(self, path: str) -> Mount | None:
        return next((mount for mount in self._mounts if is_under(path, mount.source)), None)

    def _is_content(self, path: str) -> bool:
        return self._mount_of(path) is not None

    def _why_excluded(self, path: str) -> str:
        forms = [form for part in with_parents(path) for form in (f"/{part}", f"/{part}/")]
        if any(pattern.search(form) for pattern in self._ignored for form in forms):
            return f"{self.marker} says to ignore it"
        if not (mount := self._mount_of(path)) or path == mount.source:
            return ""
        if mount.leaves_out(path):
            return f"{self.marker} does not mount it"
        folders = [f for f in with_parents(posixpath.dirname(path)) if len(f) > len(mount.source)]
        is_index = re.fullmatch(f"index{_PAGE}", posixpath.basename(path))
        if any(map(self._is_bundle, folders[1:] if is_index else folders)):
            return "of the posts in a folder with an index.md, Hugo publishes only that one"
        return ""

    def _why_section_private(self, path: str, report: Report) -> str:
        for folder in with_parents(posixpath.dirname(path)):
            for file, values in self._section(folder):
                own = {key: value for key, value in values.items() if not _CASCADE_KEY.match(key)}
                if reason := why_post_private(own, report):
                    return f"in {file}, {reason}"
        return ""

    def _defaults(self, path: str) -> Iterator[Default]:
        mount = self._mount_of(path) or Mount("")
        page = posixpath.join(mount.target.removeprefix("content"), mount.within(path))
        page = "/" + re.sub(f"(?:/index)?{_PAGE}$", "", page).strip("/").replace(" ", "-")
        cascades = []
        for folder in with_parents(posixpath.dirname(path)):
            for file, values in self._section(folder):
                cascades += _cascades(file, values)
        yield from filter(None, (rule.default_for(page) for rule in cascades + self._cascades))

    def _read_section(self, folder: str) -> list[tuple[str, dict[str, str]]]:
        files = self.tree.find(folder, f"_index{_PAGE}")
        return [(file, read_post(self.tree.text(file), file).values) for file in files]


def _config_files(tree: Tree) -> list[str]:
    in_folders = [file for folder in _CONFIG_FOLDERS for file in tree.find(folder, f".+{SETTINGS}")]
    return in_folders + tree.find("", f"(?:hugo|config|zola){SETTINGS}")


def _read_config(tree: Tree, file: str) -> dict[str, Any]:
    """Read a Hugo settings file into a dictionary.

    A file that is named after one setting, such as cascade.toml, gives {"cascade": its contents}.
    """
    settings, key = tree.settings(file), posixpath.basename(file).partition(".")[0].lower()
    is_whole = key in ("hugo", "config", "zola") or (isinstance(settings, dict) and key in settings)
    return _lower_keys(settings) if is_whole else {key: settings}


def _lower_keys(table: Any) -> dict[str, Any]:
    """Return a table of settings with its keys in lower case, because Hugo ignores their case."""
    return {str(key).lower(): value for key, value in (table or {}).items()}


def _cascades(file: str, values: Mapping[str, str]) -> list[Cascade]:
    """Parse Hugo's "cascade" rules, which give default front matter to groups of pages.

    `values` holds the settings with nested keys joined by dots, as in "cascade.0.draft".
    """
    found: dict[str, Cascade] = {}
    for key, value in values.items():
        if match := _CASCADE_KEY.fullmatch(key):
            name, is_target, inner = match.groups()
            cascade = found.setdefault(name, Cascade(file, {}, {}))
            if not is_target:
                cascade.values[inner] = value
            elif value:
                is_relative = inner.lower() == "path" and value[0].isalnum()
                cascade.target[inner.lower()] = glob("/" * is_relative + value)
    return list(found.values())


def _mounts(settings: dict[str, Any]) -> Iterator[Mount]:
    """Yield the folders from which Hugo reads content, according to its settings."""
    if "contentdir" in settings:
        yield Mount(posixpath.normpath(settings["contentdir"]))
    for mount in map(_lower_keys, as_list(_lower_keys(settings.get("module")).get("mounts"))):
        if is_under(target := posixpath.normpath(mount.get("target", "")), "content"):
            files = as_list(mount.get("files"))
            included = [*as_list(mount.get("includefiles")), *(f for f in files if f[0] != "!")]
            excluded = [f[1:].strip() for f in files if f[0] == "!"]
            excluded += as_list(mount.get("excludefiles"))
            source = posixpath.normpath(mount["source"])
            yield Mount(source, target, tuple(map(glob, included)), tuple(map(glob, excluded)))


def _ignored(settings: dict[str, Any]) -> Iterator[re.Pattern[str]]:
    """Yield a regular expression for each kind of file that the blog's settings ignore.

    It is matched against paths of the form "/content/posts/a.md".
    """
    for pattern in as_list(settings.get("ignorefiles")):
        # Hugo matches the absolute path, which may have been another on the writer's machine.
        yield re.compile(re.sub(r"^\^?/.*?(?=/content/)", "", pattern))
    for pattern in as_list(settings.get("ignored_content")):  # Zola's, where * matches a slash
        yield re.compile("/" + glob(re.sub(r"\*+", "**", pattern)).pattern + "$")
    languages = _lower_keys(settings.get("languages"))
    disabled = [code for code, table in languages.items() if _lower_keys(table).get("disabled")]
    for code in (*disabled, *as_list(settings.get("disablelanguages"))):
        yield re.compile(rf"\.{re.escape(code)}\.\w+$", re.I)
        if folder := _lower_keys(languages.get(code)).get("contentdir"):
            yield re.compile(f"^/{re.escape(posixpath.normpath(folder))}/")

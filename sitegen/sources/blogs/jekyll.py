"""Work out which posts a Jekyll blog publishes."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from sitegen.sources.blogs.base import Blog, Default, as_list, is_under, with_parents
from sitegen.sources.formats.post import as_values


class Jekyll(Blog):
    """A blog made with Jekyll, which by default skips most files and folders named like _this."""

    MARKERS = ("_config.yml", "_config.yaml", "_config.toml")

    def __post_init__(self) -> None:
        settings = self.tree.settings(self.marker)
        self._source = _folder(settings.get("source"))
        self._collections_folder = _folder(settings.get("collections_dir"))
        self._excluded = list(map(_pattern, as_list(settings.get("exclude"))))
        self._included = list(map(_pattern, as_list(settings.get("include"))))

        collections = settings.get("collections") or {}
        if not isinstance(collections, dict):
            collections = dict.fromkeys(as_list(collections))
        self._collections = {f"_{name}" for name in ("posts", *collections)}
        self._with_pages = {"_posts"}
        self._with_pages |= {f"_{k}" for k, v in collections.items() if v and v.get("output")}

        rules = [
            (_folder(scope.get("path")), scope.get("type"), as_values(rule.get("values") or {}))
            for rule in as_list(settings.get("defaults"))
            for scope in [rule.get("scope") or {}]
        ]
        # The longest path wins, then a rule with a type, and then the last rule.
        self._rules = sorted(rules, key=lambda rule: (len(rule[0]), bool(rule[1])))[::-1]

    def _is_content(self, path: str) -> bool:
        return is_under(path, self._source)

    def _why_excluded(self, path: str) -> str:
        path = path.removeprefix(f"{self._source}/")
        for part in reversed(list(with_parents(path))):
            name = posixpath.basename(part)
            if any(fnmatch(form, rule) for rule in self._included for form in (part, name)):
                continue
            forms = f"{part}/", part, part.removeprefix(f"{self._collections_folder}/")
            if any(
                fnmatch(f, rule) or f.startswith(rule) for rule in self._excluded for f in forms
            ):
                return f"{self.marker} excludes it"
            if name.startswith(("_", "#", "~")) and name not in self._with_pages:
                return f"Jekyll does not publish '{name}', since its name starts with {name[0]}"
        return ""

    def _defaults(self, path: str) -> Iterator[Default]:
        path = path.removeprefix(f"{self._source}/")
        kind = next((name[1:] for name in path.split("/") if name in self._collections), "pages")
        forms = [*with_parents(path), *with_parents(path.removeprefix(self._collections_folder))]
        for folder, wanted, values in self._rules:
            is_within = not folder or any(fnmatch(form.lstrip("/"), folder) for form in forms)
            # Older versions write the type in the singular.
            if is_within and (not wanted or wanted in (kind, kind.removesuffix("s"))):
                yield Default(self.marker, values)


def _folder(setting: Any) -> str:
    return posixpath.normpath(f"/{setting or ''}").strip("/")


def _pattern(setting: Any) -> str:
    return str(setting).removeprefix("./").lstrip("/")

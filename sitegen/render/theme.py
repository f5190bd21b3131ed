"""A site's templates, with what all of its pages have in common."""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sitegen.model import Aspect, Page
from sitegen.render import templates, urls
from sitegen.render.bundle import Files
from sitegen.render.content import menu
from sitegen.site.settings import Config
from sitegen.support.digests import key_of


class Theme:
    def __init__(
        self, root: Path, config: Config, aspects: tuple[Aspect, ...], pages: tuple[Page, ...] = ()
    ) -> None:
        self.config = config
        self.aspects = aspects
        self._sources = templates.read_sources(root)
        self._menu = menu(pages)
        # The site's own come last, and so replace ours.
        by_owner = sorted(self._sources, key=lambda file: not file[0].startswith(templates.DEFAULT))
        files = {name.removeprefix(templates.DEFAULT): data for name, data in by_owner}
        self.static = {name: data for name, data in files.items() if name.startswith("static/")}
        styles = [data for name, data in sorted(files.items()) if name.startswith("styles/")]
        self.static.setdefault("static/theme.css", b"\n".join(styles))
        self.digest = key_of(self._sources, self._menu, _versions())

    def page(self, template: str, path: str, /, **context: Any) -> Files:
        """Render a template as the file at `path` in the output."""
        base_url = self.config.base_url
        shared = {
            "site": self.config,
            "aspects": self.aspects,
            "labels": {aspect.id: aspect.label for aspect in self.aspects},
            "menu": self._menu,
            "static": self.static.keys(),
            "path": path,
            "root": urls.root_from(path),
            "canonical": base_url and urls.absolute_url(base_url, path),
        }
        if path == urls.NOT_FOUND:  # served at any depth, so nothing can be relative to it
            shared |= {"root": quote(self.config.base_path), "canonical": ""}
        return {path: templates.render(self._sources, template, shared | context).encode()}


@cache
def _versions() -> tuple[str, ...]:
    return tuple(map(version, ("jinja2", "markdown", "nh3", "plotly")))

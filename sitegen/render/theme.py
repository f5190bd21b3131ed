"""A site's templates and static files, and the variables that every template gets."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Self
from urllib.parse import quote

from sitegen.model import Aspect, Page
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.catalogues import find_catalogues
from sitegen.render.content import menu
from sitegen.render.navigation import navigation
from sitegen.render.theme_files import with_default_theme
from sitegen.render.translator import IN_ENGLISH, Translator
from sitegen.site.settings import Config
from sitegen.support.digests import key_of
from sitegen.support.languages import ENGLISH


class Theme:
    """Renders pages with a site's templates, in its language. It also has the static files."""

    def __init__(
        self,
        overrides: dict[str, bytes],
        config: Config,
        aspects: tuple[Aspect, ...],
        pages: tuple[Page, ...] = (),
    ) -> None:
        self.features: tuple[str, ...] = ()
        self._files = with_default_theme(overrides)
        catalogues = find_catalogues(self._files, config.language)
        self.translator = Translator(config.language, catalogues, config.noun, config.plural)
        if "title" not in config.model_fields_set:
            config = config.model_copy(update={"title": self.translator.gettext("Film reviews")})
        self.config = config
        self._untranslated = aspects
        self.aspects = tuple(Aspect(a.id, self.translator.aspect_label(a.label)) for a in aspects)
        self._menu = menu(pages)
        self._navigation = navigation(config, self.translator, (), self._menu)
        files = dict(self._files.default) | overrides
        self.static = {name: data for name, data in files.items() if name.startswith("static/")}
        styles = [data for name, data in sorted(files.items()) if name.startswith("styles/")]
        self.static.setdefault("static/theme.css", b"\n".join(styles))
        self.key = key_of(self._files, self._menu, config.model_dump(), aspects)

    def having(self, features: Iterable[str]) -> Self:
        """Return a copy of the theme for a site that has these features, such as "people"."""
        theme = copy(self)
        theme.features = tuple(features)
        theme._navigation = navigation(self.config, self.translator, theme.features, self._menu)
        theme.key = key_of(self.key, theme.features)
        return theme

    def in_english(self) -> Self:
        """Return a copy of the theme for an English-only page. Its menus are still translated."""
        theme = copy(self)
        if self.translator.base_language != ENGLISH:
            theme.translator, theme.aspects = IN_ENGLISH, self._untranslated
        return theme

    def check_templates(self) -> None:
        """Raise SiteError if a template has a syntax error."""
        from sitegen.render import templates

        templates.compile_all(self._files, self.translator)

    def bundle(
        self, template: str, path: str, /, *, optional: bool = False, **context: Any
    ) -> Bundle:
        """Return a `Bundle` that can later render one template as the output file at `path`.

        With `optional`, the file is left out if the curator has a page at the same path.
        """
        arguments = self, template, path, context
        return Bundle.of(f"the page {path}", _page, *arguments, path=path, optional=optional)

    def page(self, template: str, path: str, /, **context: Any) -> Files:
        """Render a template as the file at `path` in the output."""
        from sitegen.render import templates  # A build with no change needs no Jinja.

        base_url = self.config.base_url
        shared = {
            "site": self.config,
            "language": self.translator.language,
            "about_movies": self.translator.is_about_movies,
            "aspects": self.aspects,
            "labels": {aspect.id: aspect.label for aspect in self.aspects},
            "features": self.features,
            "menu": self._menu,
            "navigation": self._navigation,
            "static": self.static.keys(),
            "path": path,
            "root": urls.root_from(path),
            "canonical": base_url and urls.absolute_url(base_url, path),
        }
        if path == urls.NOT_FOUND:  # served at any depth, so nothing can be relative to it
            shared |= {"root": quote(self.config.base_path), "canonical": ""}
        text = templates.render(self._files, self.translator, template, shared | context)
        return {path: text.encode()}


def _page(theme: Theme, template: str, path: str, context: dict[str, Any]) -> Files:
    return theme.page(template, path, **context)

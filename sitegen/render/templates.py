"""Compile and run the theme's Jinja templates. A mistake is reported with its file and line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import jinja2

from sitegen.errors import Problem, SiteError
from sitegen.render import charts, urls
from sitegen.render.theme_files import NamedFiles, ThemeFiles
from sitegen.render.translator import Translator
from sitegen.support.phrases import N_

FOLDER = "templates/"
DEFAULT = "default"  # the prefix that loads a default template even if the site overrides it


def render(sources: ThemeFiles, translator: Translator, name: str, context: dict[str, Any]) -> str:
    with _reporting_mistakes():
        return _environment(sources, translator).get_template(name).render(context)


def compile_all(sources: ThemeFiles, translator: Translator) -> None:
    """Compile the templates, and raise SiteError if one that the theme uses has a syntax error."""
    for name, _ in sources.default:
        if not name.startswith(("static/", "styles/", "translations/")):
            with _reporting_mistakes():
                _environment(sources, translator).get_template(name)


@contextmanager
def _reporting_mistakes() -> Iterator[None]:
    """Turn an exception from a template into a SiteError that names its file and line."""
    try:
        yield
    except SiteError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        in_templates = [frame for frame in frames if frame.filename.startswith(FOLDER)]
        if not in_templates:
            raise
        own = [f for f in in_templates if not f.filename.startswith(f"{FOLDER}{DEFAULT}/")]
        frame = (own or in_templates)[-1]
        raise SiteError(Problem(frame.filename, *_explain(error), frame.lineno)) from None


def _loader(files: NamedFiles, folder: str) -> jinja2.BaseLoader:
    """Load templates from memory. Each gets a file name, so that an error can point to it."""
    by_name = dict(files)

    def load(name: str) -> tuple[str, str, None] | None:
        try:
            return (by_name[name].decode(), folder + name, None) if name in by_name else None
        except UnicodeDecodeError:
            raise SiteError(Problem(folder + name, "is not text", "Save it as UTF-8")) from None

    return jinja2.FunctionLoader(load)


# Compiling is slow, so themes with the same files share the result. The preview has two themes:
# the current one, and the last one that worked.
@lru_cache(maxsize=2)
def _environment(sources: ThemeFiles, translator: Translator) -> jinja2.Environment:
    own, default = _loader(sources.own, FOLDER), _loader(sources.default, f"{FOLDER}{DEFAULT}/")
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([own, jinja2.PrefixLoader({DEFAULT: default}), default]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    # Jinja's own wrappers would treat a catalogue's text as HTML. These functions keep it text.
    environment.globals |= {
        "_": translator.gettext,
        "gettext": translator.gettext,
        "ngettext": translator.ngettext,
        "pgettext": translator.pgettext,
        "plural_forms": translator.plural_forms,
        "N_": N_,
        "noun": translator.noun,
        "nouns": translator.nouns,
    }
    environment.filters |= {
        "aspect_path": urls.aspect_path,
        "counted": translator.counted,
        "day": translator.day,
        "diary_path": urls.diary_path,
        "figure_json": charts.figure_json,
        "genre_path": urls.genre_path,
        "in_sentence": translator.in_sentence,
        "listed": translator.listed,
        "month": translator.month,
        "movie_path": urls.movie_path,
        "number": translator.number,
        "person_path": urls.person_path,
        "poster_path": urls.poster_path,
        "rating_label": translator.rating_label,
        "rating_number": translator.rating_number,
        "signed": translator.signed,
        "tag_path": urls.tag_path,
        "thumbnail_path": urls.thumbnail_path,
        "without_hash": urls.without_hash,
    }
    return environment


def _explain(error: Exception) -> tuple[str, str]:
    """Return the cause of a template's error in plain words, and a way to fix it."""
    match error:
        case jinja2.TemplateNotFound():
            return f"there is no template '{error.name}'", f"Name it by its path inside {FOLDER}"
        case RecursionError():
            return "the template uses itself", f'To build on ours, extend "{DEFAULT}/NAME.html"'
        case jinja2.TemplateSyntaxError():
            return f"not a valid template: {error.message}", "Correct the tag"
        case _:
            return f"the template failed: {error}", "docs/theming.md lists what it can use"

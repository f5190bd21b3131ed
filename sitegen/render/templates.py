"""Find the theme's files, compile them, and say where one went wrong."""

import re
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2

from sitegen.errors import Problem, SiteError
from sitegen.render import charts, urls, wording
from sitegen.sources import decode, is_ignored, read_file
from sitegen.support.plurals import counted
from sitegen.support.resources import THEME

FOLDER = "templates/"
DEFAULT = "default/"  # reaches one of ours even when the site overrides it
_INDENT = re.compile(rb"^ +", re.M)

Sources = tuple[tuple[str, bytes], ...]


def read_sources(root: Path) -> Sources:
    """Every file of the default theme and of the site's own, by name."""
    sources = {}
    for name in _names(THEME):
        data = (THEME / name).read_bytes()
        # Our indentation is for whoever reads the template, not for every page to carry.
        sources[DEFAULT + name] = _INDENT.sub(b"", data) if name.endswith(".html") else data
    if (root / FOLDER).resolve() != THEME.resolve():
        sources |= {name: read_file(root, FOLDER + name) for name in _names(root / FOLDER)}
    return tuple(sorted(sources.items()))


def render(sources: Sources, name: str, context: dict[str, Any]) -> str:
    try:
        return _environment(sources).get_template(name).render(context)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        in_templates = [frame for frame in frames if frame.filename.startswith(FOLDER)]
        if not in_templates:
            raise
        own = [frame for frame in in_templates if not frame.filename.startswith(FOLDER + DEFAULT)]
        frame = (own or in_templates)[-1]
        raise SiteError(Problem(frame.filename, *_explain(error), frame.lineno)) from None


def compile_all(root: Path) -> None:
    """Do ahead of time what the first render would. A faulty template is left for it to report."""
    sources = read_sources(root)
    for name in (name.removeprefix(DEFAULT) for name, _ in sources if name.endswith(".html")):
        with suppress(jinja2.TemplateError, SiteError):
            _environment(sources).get_template(name)


def _names(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if (path.is_symlink() or path.is_file()) and not any(map(is_ignored, parts)):
            yield "/".join(parts)


# Compiling costs more than a rebuild, so it is shared by every Theme made from the same files.
@lru_cache(maxsize=1)
def _environment(sources: Sources) -> jinja2.Environment:
    files = dict(sources)

    def load(name: str) -> tuple[str, str, None] | None:
        name = name if name in files else DEFAULT + name
        return (decode(files[name]), FOLDER + name, None) if name in files else None

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "aspect_path": urls.aspect_path,
        "counted": counted,
        "figure_json": charts.figure_json,
        "in_sentence": wording.in_sentence,
        "listed": wording.listed,
        "movie_path": urls.movie_path,
        "signed": wording.signed,
    }
    return environment


def _explain(error: Exception) -> tuple[str, str]:
    match error:
        case jinja2.TemplateNotFound():
            return f"there is no template '{error.name}'", f"Name it by its path inside {FOLDER}"
        case RecursionError():
            return "the template uses itself", f'To build on ours, extend "{DEFAULT}NAME.html"'
        case jinja2.TemplateSyntaxError():
            return f"not a valid template: {error.message}", "Correct the tag"
        case _:
            return f"the template failed: {error}", "docs/theming.md lists what it can use"

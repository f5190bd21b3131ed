"""Render the one file of the site that a request to the preview asks for."""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from sitegen.render.bundle import Bundle, Files
from sitegen.render.pages import Pages

_BUNDLES_KEPT = 64  # enough for the posters of a list, which are slow to resize


class RenderedFile(NamedTuple):
    source: str  # the name of its bundle, for messages
    path: str
    data: bytes
    siblings: Container[str]  # the paths of all the files of its bundle


@dataclass(frozen=True)
class _Keyed:
    """Wraps a bundle (a group of output files), so that `lru_cache` compares it by its key."""

    key: str
    bundle: Bundle = field(compare=False)


def render_file(pages: Pages, path: str) -> RenderedFile | None:
    """Render the site's file at `path`, or return None if there is none. May raise SiteError."""
    for bundle in pages.candidates(path):
        render = _render_folder if bundle.folder else _render
        if path in (files := render(_Keyed(bundle.key, bundle))):
            return RenderedFile(bundle.source, path, files[path], files.keys())
    return None


def has_file(pages: Pages, path: str) -> bool:
    is_declared = any(path in bundle.paths for bundle in pages.candidates(path))
    return is_declared or bool(render_file(pages, path))


@lru_cache(_BUNDLES_KEPT)
def _render(keyed: _Keyed) -> Files:
    return keyed.bundle.render()


@lru_cache(1)  # The search index is megabytes, so its earlier versions are not kept.
def _render_folder(keyed: _Keyed) -> Files:
    return keyed.bundle.render()

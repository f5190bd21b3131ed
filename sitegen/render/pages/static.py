"""The theme's styles, scripts and images, and plotly.js."""

from collections.abc import Iterator
from importlib.resources import files

from sitegen.render.bundle import Bundle, Files
from sitegen.render.images import without_metadata
from sitegen.render.site import SiteData


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield Bundle.of("templates/static", _theme_files, site.theme.static)
    yield Bundle.of("plotly", _plotly)


def _theme_files(static: Files) -> Files:
    cleaned = {path: without_metadata(data, f"templates/{path}") for path, data in static.items()}
    return cleaned | {".nojekyll": b""}


def _plotly() -> Files:
    script = files("plotly") / "package_data" / "plotly.min.js"
    return {f"static/{script.name}": script.read_bytes()}

"""Serve the output as GitHub Pages would, adding the preview's script to each page on its way."""

import json
import mimetypes
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden, MethodNotAllowed
from werkzeug.utils import redirect

from sitegen.serve.access import is_curators, names_this_machine
from sitegen.serve.desk import DESK, Desk
from sitegen.serve.state import PreviewState, Snapshot

SCRIPT, EVENTS = "/__sitegen__/preview.js", "/__sitegen__/events"
MOST_PROBLEMS = 50
PATIENCE = 0.5  # seconds that a page waits for a build, before the old one is served
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's may be wrong
_DOCTYPE = re.compile(rb"(\xef\xbb\xbf)?(\s*<!doctype[^>]*>)?", re.I)
_NO_SITE = b"<!doctype html><title>No site yet</title><body></body>"


class PreviewApp:
    def __init__(
        self, state: PreviewState, desk: Desk, host: str, finish: Callable[[], None]
    ) -> None:
        """`finish` asks for the downloads that a build has postponed."""
        self._state, self._desk, self._host, self._finish = state, desk, host, finish

    def respond(self, request: Request) -> Response:
        if not names_this_machine(request, self._host):
            raise Forbidden
        if request.path.startswith(DESK):
            return self._desk.respond(request)
        if request.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        if request.path == EVENTS:
            return Response(self._events(request.args.get("after")), mimetype="text/event-stream")
        if request.path == SCRIPT:
            response = _file(Path(__file__).with_name("preview.js"))
        else:
            response = self._from_site(request)
        response.cache_control.no_cache = True
        return response

    def _from_site(self, request: Request) -> Response:
        path, site = request.path, self._snapshot_with(request.path)
        file = _find(site, path)
        if not file and (moved := self._moved(site, path)):
            query = request.query_string.decode("latin-1")
            return redirect(quote(moved) + (f"?{query}" if query else ""))
        shown = file or _find(site, f"{site.base_path}404.html")
        response = _file(shown) if shown else Response(_NO_SITE, mimetype="text/html")
        response.status_code = 200 if file else 404
        if response.mimetype == "text/html":
            response.data = _with_script(response.data, _page_state(site, request))
        return response

    def _snapshot_with(self, path: str) -> Snapshot:
        """Return what the preview shows, once no build owes it the file at `path`."""
        with self._state.changed:
            if path.endswith(("/", ".html")):
                self._state.changed.wait_for(lambda: not self._state.snapshot.is_outdated, PATIENCE)
            while True:
                site = self._state.snapshot
                if path.removeprefix(site.base_path) in site.postponed:
                    self._finish()
                elif not site.is_building or _find(site, path):
                    return site
                self._state.changed.wait()

    def _moved(self, site: Snapshot, path: str) -> str | None:
        if path == "/" != site.base_path:
            return site.base_path
        return next(
            (p for p in (f"{path}/", *self._state.successors(path)) if _find(site, p)), None
        )

    def _events(self, version: str | None) -> Iterator[str]:
        while True:
            yield ":\n\n"  # This fails once the page has closed, which ends the thread.
            with self._state.changed:
                self._state.changed.wait_for(lambda: self._state.snapshot.version != version, 15)
                latest = self._state.snapshot.version
            if latest != version:
                yield f"data: {(version := latest)}\n\n"


def _find(site: Snapshot, path: str) -> Path | None:
    if not site.output or not path.startswith(site.base_path) or "/." in path or "\\" in path:
        return None
    name = path.removeprefix(site.base_path) + ("index.html" if path.endswith("/") else "")
    try:
        file = (site.output / name).resolve()
        return file if file.is_relative_to(site.output) and file.is_file() else None
    except (OSError, ValueError):
        return None


def _file(file: Path) -> Response:
    kind = _TYPES.guess_type(file.name)[0] or "application/octet-stream"
    return Response(file.read_bytes(), content_type=kind)


def _page_state(site: Snapshot, request: Request) -> dict[str, object]:
    state: dict[str, object] = {
        "events": f"{EVENTS}?after={site.version}",
        "errors": [str(problem) for problem in site.errors[:MOST_PROBLEMS]],
    }
    if is_curators(request):  # A warning may quote what is not published.
        movie = re.match(r"movies/([^/]+)/", request.path.removeprefix(site.base_path))
        state["desk"] = f"{DESK}?movie={movie[1]}" if movie and movie[1] in site.movies else DESK
        state["warnings"] = [str(problem) for problem in site.warnings[:MOST_PROBLEMS]]
        state["warningCount"] = len(site.warnings)
    return state


def _with_script(page: bytes, state: dict[str, object]) -> bytes:
    """Put the script early in the page, where no unclosed comment can swallow it."""
    at = page.find(b"</head>")
    if (at < 0 or b"<!--" in page[:at]) and (doctype := _DOCTYPE.match(page)):
        at = doctype.end()
    script = f'<script defer src="{SCRIPT}" data-state="{escape(json.dumps(state))}"></script>'
    return page[:at] + script.encode() + page[at:]

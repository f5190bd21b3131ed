"""Answer requests as GitHub Pages would, but render each page and add the preview's script."""

import json
import mimetypes
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden, MethodNotAllowed
from werkzeug.utils import redirect

from sitegen.errors import Problem, Report, SiteError
from sitegen.render import urls
from sitegen.render.pages import movie_slug
from sitegen.serve.access import is_curators, names_this_machine
from sitegen.serve.checks import Checks
from sitegen.serve.desk import DESK, Desk
from sitegen.serve.rendering import RenderedFile, has_file, render_file
from sitegen.serve.state import PreviewState, Snapshot

SCRIPT, EVENTS = "/__sitegen__/preview.js", "/__sitegen__/events"
MOST_PROBLEMS = 50
PATIENCE = 0.5  # seconds that a request waits for a save to load, before the old site answers
BEAT = 0.5  # seconds between signs of life to an open page
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's may be wrong
_DOCTYPE = re.compile(rb"(\xef\xbb\xbf)?(\s*<!doctype[^>]*>)?", re.I)
_EMPTY_PAGE = b"<!doctype html><title>No page yet</title><body></body>"


class PreviewApp:
    def __init__(
        self,
        state: PreviewState,
        checks: Checks,
        desk: Desk,
        host: str,
        complain: Callable[[Literal["error", "warning"], Sequence[Problem]], None],
        flush: Callable[[], None],
    ) -> None:
        """`complain` prints the errors and warnings that are found while a page is rendered.

        `flush` asks for the desk's latest saves to be loaded now.
        """
        self._state, self._checks, self._desk, self._host = state, checks, desk, host
        self._complain, self._flush = complain, flush

    def respond(self, request: Request) -> Response:
        if not names_this_machine(request, self._host):
            raise Forbidden
        # The desk reads the files itself, and needs the preview only to see that an error is gone.
        if not request.path.startswith(DESK) or self._state.snapshot.errors:
            self._flush()
        if request.path.startswith(DESK):
            return self._desk.respond(request)
        if request.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        if request.path == EVENTS:
            events = self._events(request.args.get("after"), shows_site="desk" not in request.args)
            return Response(events, mimetype="text/event-stream")
        if request.path == SCRIPT:
            response = _file(SCRIPT, Path(__file__).with_name("preview.js").read_bytes())
        else:
            response = self._from_site(request)
        response.cache_control.no_cache = True
        return response

    def _from_site(self, request: Request) -> Response:
        site, report = self._snapshot(), Report()
        file = self._render(site, request.path, report)
        status = 200 if file else 500 if report.errors else 404
        if status == 404:
            if moved := self._moved(site, request.path):
                query = request.query_string.decode("latin-1")
                return redirect(quote(moved) + (f"?{query}" if query else ""))
            file = self._render(site, site.base_path + urls.NOT_FOUND, report)
        response = _file(file.path, file.data) if file else _file(urls.INDEX, _EMPTY_PAGE)
        response.status_code = status
        is_page = response.mimetype == "text/html"
        if site.pages:
            if file and is_page and not report.errors:
                report.warnings += self._checks.check_page(site.pages, file)
            new = self._state.add_problems(site.pages, report)
            self._complain("error", new.errors)
            self._complain("warning", new.warnings)
        if is_page:
            # If a save was loaded meanwhile, the old version makes the page reload.
            latest = self._state.snapshot
            shown = latest if latest.pages is site.pages else site
            response.data = _with_script(response.data, _page_state(shown, request))
        return response

    def _snapshot(self) -> Snapshot:
        """Return what the preview shows, after a short wait for a save that is being loaded."""
        state = self._state
        with state.changed:
            patience = PATIENCE if state.snapshot.version else None
            state.changed.wait_for(lambda: not state.snapshot.is_loading, patience)
            return state.snapshot

    def _render(self, site: Snapshot, address: str, report: Report) -> RenderedFile | None:
        """Render a file. If that fails, report why and try the earlier templates."""
        if not site.pages or not (path := _path_in_site(site, address)):
            return None
        try:
            return render_file(site.pages, path)
        except SiteError as error:
            report.errors += error.problems
        with suppress(SiteError):
            return render_file(site.fallback, path) if site.fallback else None
        return None

    def _moved(self, site: Snapshot, address: str) -> str | None:
        if address == "/" != site.base_path:
            return site.base_path
        for other in (f"{address}/", *self._state.successors(address)):
            path = _path_in_site(site, other)
            with suppress(SiteError):
                if path and site.pages and other != address and has_file(site.pages, path):
                    return other
        return None

    def _events(self, version: str | None, shows_site: bool) -> Iterator[str]:
        while True:
            yield ":\n\n"  # This fails once the page has closed, which ends the thread.
            if shows_site:
                self._flush()
            with self._state.changed:
                self._state.changed.wait_for(lambda: self._state.snapshot.version != version, BEAT)
                latest = self._state.snapshot.version
            if latest != version:
                yield f"data: {(version := latest)}\n\n"


def _path_in_site(site: Snapshot, address: str) -> str | None:
    if not address.startswith(site.base_path):
        return None
    return address.removeprefix(site.base_path) + (urls.INDEX if address.endswith("/") else "")


def _file(name: str, data: bytes) -> Response:
    return Response(data, content_type=_TYPES.guess_type(name)[0] or "application/octet-stream")


def _page_state(site: Snapshot, request: Request) -> dict[str, object]:
    """Return the errors, warnings and links that preview.js adds to a page."""
    state: dict[str, object] = {
        "events": f"{EVENTS}?after={site.version}",
        "errors": ["The site has a mistake."] if site.errors else [],
    }
    if is_curators(request):  # A message may quote a review that is not published.
        state["errors"] = [str(problem) for problem in site.errors[:MOST_PROBLEMS]]
        slug = movie_slug(_path_in_site(site, request.path) or "")
        is_movie = site.pages and slug in site.pages.site.by_slug
        state["desk"] = f"{DESK}?movie={slug}" if is_movie else DESK
        state["warnings"] = [str(problem) for problem in site.warnings[:MOST_PROBLEMS]]
        state["warningCount"] = len(site.warnings)
    return state


def _with_script(page: bytes, state: dict[str, object]) -> bytes:
    """Add preview.js to a page, before any unclosed HTML comment that would hide it."""
    at = page.find(b"</head>")
    if (at < 0 or b"<!--" in page[:at]) and (doctype := _DOCTYPE.match(page)):
        at = doctype.end()
    script = f'<script defer src="{SCRIPT}" data-state="{escape(json.dumps(state))}"></script>'
    return page[:at] + script.encode() + page[at:]

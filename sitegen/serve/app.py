"""Answer the preview's requests at the same URLs as GitHub Pages, rendering each file on request.

Each page gets preview.js, which shows errors and reloads the page after a save.
"""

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
from sitegen.serve.access import is_from_this_machine, names_this_machine
from sitegen.serve.checks import Checks
from sitegen.serve.desk import DESK, Desk
from sitegen.serve.rendering import RenderedFile, has_file, render_file
from sitegen.serve.state import PreviewState, Snapshot

SCRIPT, EVENTS = "/__sitegen__/preview.js", "/__sitegen__/events"
MOST_PROBLEMS = 50
PATIENCE = 0.5  # seconds that a request waits for a save to load, before the old site answers
KEEP_ALIVE = 0.5  # seconds between empty events, which find out whether a page is still open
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
        """Make the preview's web application, which serves the site in `state`.

        `complain` prints the problems that are found while a page is rendered. `flush` makes the
        preview load the corrections that were just saved, without its usual pause.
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
        site, report = self._state.when_loaded(PATIENCE), Report()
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

    def _render(self, site: Snapshot, address: str, report: Report) -> RenderedFile | None:
        """Render the file at a URL. On failure, report why and try the last working templates."""
        if not site.pages or not (path := _path_in_site(site, address)):
            return None
        try:
            return render_file(site.pages, path)
        except SiteError as error:
            report.errors += error.problems
        with suppress(SiteError):
            return render_file(fallback, path) if (fallback := site.fallback()) else None
        return None

    def _moved(self, site: Snapshot, address: str) -> str | None:
        """Return the URL to redirect a missing page to, such as the same one with a final "/"."""
        if address == "/" != site.base_path:
            return site.base_path
        for other in (f"{address}/", *self._state.new_addresses(address)):
            path = _path_in_site(site, other)
            with suppress(SiteError):
                if path and site.pages and other != address and has_file(site.pages, path):
                    return other
        return None

    def _events(self, version: str | None, shows_site: bool) -> Iterator[str]:
        """Stream server-sent events to an open page: one whenever the site has a new version."""
        while True:
            yield ":\n\n"  # This fails once the page has closed, which ends the thread.
            if shows_site:
                self._flush()
            latest = self._state.next_version(version, KEEP_ALIVE)
            if latest != version:
                version = latest
                yield f"data: {version}\n\n"


def _path_in_site(site: Snapshot, address: str) -> str | None:
    if not address.startswith(site.base_path):
        return None
    return address.removeprefix(site.base_path) + (urls.INDEX if address.endswith("/") else "")


def _file(name: str, data: bytes) -> Response:
    return Response(data, content_type=_TYPES.guess_type(name)[0] or "application/octet-stream")


def _page_state(site: Snapshot, request: Request) -> dict[str, object]:
    """Return the errors, warnings and links that the preview's script shows on a page."""
    state: dict[str, object] = {
        "events": f"{EVENTS}?after={site.version}",
        "errors": ["The site has a mistake."] if site.errors else [],
    }
    if is_from_this_machine(request):  # A message may quote a review that is not published.
        state["errors"] = [str(problem) for problem in site.errors[:MOST_PROBLEMS]]
        slug = movie_slug(_path_in_site(site, request.path) or "")
        is_movie = site.pages and slug in site.pages.site.by_slug
        state["desk"] = f"{DESK}?movie={slug}" if is_movie else DESK
        state["warnings"] = [str(problem) for problem in site.warnings[:MOST_PROBLEMS]]
        state["warningCount"] = len(site.warnings)
    return state


def _with_script(page: bytes, state: dict[str, object]) -> bytes:
    """Add the preview's `<script>` tag to an HTML page, at a place outside any HTML comment."""
    at = page.find(b"</head>")
    if (at < 0 or b"<!--" in page[:at]) and (doctype := _DOCTYPE.match(page)):
        at = doctype.end()
    script = f'<script defer src="{SCRIPT}" data-state="{escape(json.dumps(state))}"></script>'
    return page[:at] + script.encode() + page[at:]

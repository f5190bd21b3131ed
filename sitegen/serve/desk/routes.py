"""The URLs of the desk, the page for checking opinions.

The desk writes files, so it answers only a browser on the machine that runs the preview.
"""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from pydantic import ValidationError
from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden, NotFound
from werkzeug.routing import Map, Rule
from werkzeug.utils import send_from_directory

from sitegen.cache.store import DamagedCacheError
from sitegen.errors import SiteError, from_os
from sitegen.serve.access import is_from_this_machine
from sitegen.serve.desk.doubts import progress
from sitegen.serve.desk.repairs import Json
from sitegen.serve.desk.session import MovieEdit, Session, SiteEdit
from sitegen.serve.state import PreviewState
from sitegen.site.corrections import CORRECTIONS_FILE
from sitegen.site.lookup import MovieNames, folder_names

DESK = "/__sitegen__/desk/"
_STATIC = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript"}  # The system's table may be wrong.
_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_LARGEST_REQUEST = 5_000_000  # bytes
_ROUTES = Map(
    [
        Rule(DESK, endpoint="page", methods=["GET"]),
        Rule(f"{DESK}<name>", endpoint="static", methods=["GET"]),
        Rule(f"{DESK}api/movies", endpoint="site", methods=["GET"]),
        Rule(f"{DESK}api/movies", endpoint="edit_site", methods=["POST"]),
        Rule(f"{DESK}api/movies/<slug>", endpoint="movie", methods=["GET"]),
        Rule(f"{DESK}api/movies/<slug>", endpoint="edit_movie", methods=["POST"]),
    ]
)


class Desk:
    """Serves the page for checking opinions, with its scripts and its JSON requests."""

    def __init__(self, root: Path, state: PreviewState, saved: Callable[..., None]) -> None:
        """Set up the page for checking the opinions of the site in `root`.

        The callback `saved` tells the preview of each edit. It is called with no arguments just
        before files are written, and with the paths of those files afterwards.
        """
        self._root, self._state, self._saved = root, state, saved
        self._token = secrets.token_urlsafe()
        self._lock = threading.Lock()
        self._session = Session(root, saved)

    def respond(self, request: Request) -> Response:
        if not is_from_this_machine(request):
            raise Forbidden("The desk opens only on the machine that runs the preview.")
        endpoint, values = _ROUTES.bind_to_environ(request.environ).match()
        if endpoint == "page":
            page = (_STATIC / "index.html").read_text("utf-8").replace("@TOKEN@", self._token)
            response = Response(page, mimetype="text/html")
        elif endpoint == "static":
            if not (kind := _TYPES.get(Path(values["name"]).suffix)):
                raise NotFound
            response = send_from_directory(_STATIC, values["name"], request.environ, mimetype=kind)
        else:
            self._check_sender(request)
            response = self._answer(endpoint, request, values.get("slug", ""))
        response.headers.update({"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"})
        return response

    def _check_sender(self, request: Request) -> None:
        """Refuse a request that lacks the desk's secret token, or a POST from another web site."""
        token = request.headers.get("X-Desk-Token", "")
        is_ours = request.method != "POST" or request.origin == request.host_url.rstrip("/")
        if not (is_ours and secrets.compare_digest(token.encode(), self._token.encode())):
            raise Forbidden

    def _answer(self, endpoint: str, request: Request, slug: str) -> Response:
        request.max_content_length = _LARGEST_REQUEST
        try:
            return _json(self._reply(endpoint, request, self._state.current_slug(slug)))
        except (msgspec.DecodeError, ValidationError, ValueError) as error:
            return _json({"error": str(error)}, 400)
        except SiteError as error:
            return _json({"error": str(error)}, 409)
        except OSError as error:
            return _json({"error": str(from_os(error))}, 409)
        except DamagedCacheError:
            self._saved(CORRECTIONS_FILE)  # A build repairs the cache.
            return _json({"error": "The cache is being rebuilt. Try again in a moment."}, 409)

    def _reply(self, endpoint: str, request: Request, slug: str) -> Json:
        body, site = request.get_data(), self._site() if endpoint == "site" else {}
        with self._lock:
            match endpoint:
                case "site":
                    return site | self._session.problems(self._state.snapshot.errors)
                case "movie":
                    return self._session.show(slug, request.args.get("version", ""))
                case "edit_movie":
                    return self._session.edit_movie(slug, msgspec.json.decode(body, type=MovieEdit))
                case _:
                    return self._session.edit_site(msgspec.json.decode(body, type=SiteEdit))

    def _site(self) -> Json:
        """List the site's movies as JSON, with the number of opinions left to check in each."""
        site = self._state.snapshot
        counts = site.library.collect(progress) if site.library else {}
        cards = site.library.cards if site.library else []
        movies = [
            {"slug": m.slug, "title": m.title, "year": m.year} | counts[m.slug]._asdict()
            for m in (card.movie for card in cards)
        ]
        # A movie whose reviews are all drafts has no page, but the desk can bring them back.
        folders = {folder_names(folder)[1]: folder for folder in MovieNames(self._root).folders}
        return {
            "movies": movies,
            "unpublished": [{"slug": s, "title": f} for s, f in folders.items() if s not in counts],
            "home": site.base_path,
            "version": site.version,
            "errors": [str(problem) for problem in site.errors],
        }


def _json(body: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")

"""A client for version 3 of TMDB's API. It obeys the rate limit, and never shows the token."""

import os
import re
import threading
import time
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import quote, unquote, urlencode
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3
from msgspec import Struct

from sitegen.errors import Problem, SiteError
from sitegen.formatting.characters import one_line
from sitegen.importing.enrich.facts import IMDB_ID, Facts
from sitegen.sources.names import find_year

TOKEN_VARIABLE = "TMDB_TOKEN"
SERVER_VARIABLE = "SITEGEN_TMDB_SERVER"  # a local server to use in place of TMDB, for tests
GET_A_TOKEN = (
    f"Set {TOKEN_VARIABLE} to the API Read Access Token (the long one) "
    "from https://www.themoviedb.org/settings/api"
)
REQUESTS_PER_SECOND = 30  # TMDB allows about 40.
ATTEMPTS = 5
FIRST_PAUSE = 1.0  # seconds. The first retry is at once, and later pauses double.
LONGEST_PAUSE = 120
TIMEOUT = 20
THREADS = 8
SEARCH_PAGES = 5
CAST_SIZE = 10
_PASSING_FAILURES = {HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600)}
_RESUME = "Run the command again later: it goes on from here"

T = TypeVar("T")


class UnreachableError(SiteError):
    """Every attempt to send one request to TMDB failed."""


class RefusedError(SiteError):
    """TMDB refuses all requests for now, so the run must stop."""


class _Named(Struct):
    name: str
    job: str | None = None


class _Credits(Struct):
    cast: list[_Named] = []  # In the order of billing.
    crew: list[_Named] = []


class _Movie(Struct):
    id: int
    title: str | None = None
    original_title: str | None = None
    release_date: str | None = None
    poster_path: str | None = None
    imdb_id: str | None = None
    genres: list[_Named] = []
    credits: _Credits = msgspec.field(default_factory=_Credits)

    def facts(self) -> Facts:
        return Facts(
            title=one_line(self.title or ""),
            original_title=one_line(self.original_title or ""),
            year=find_year(self.release_date or ""),
            director=_names([one for one in self.credits.crew if one.job == "Director"]),
            cast=_names(self.credits.cast)[:CAST_SIZE],
            genres=_names(self.genres),
            imdb_id=self.imdb_id if self.imdb_id and IMDB_ID.fullmatch(self.imdb_id) else "",
            tmdb_id=self.id,
            poster=self.poster_path or "",
        )


class _SearchPage(Struct):
    results: list[_Movie]
    total_pages: int = 1


class _Found(Struct):
    movie_results: list[_Movie]


class Client:
    """Fetches films and posters. Threads may share one client, and so share its rate limit."""

    def __init__(self, token: str) -> None:
        self._token = token.strip().removeprefix("Bearer ")
        # Python's own complaint about a bad header would quote the token.
        if not re.fullmatch(r"[!-~]+", self._token):
            raise SiteError(Problem("", "TMDB needs your token", GET_A_TOKEN))
        server = os.environ.get(SERVER_VARIABLE, "").rstrip("/")
        if server and not re.fullmatch(r"http://(127\.0\.0\.1|localhost):\d+", server):
            fix = "Unset it, or write it as http://127.0.0.1:PORT"
            raise SiteError(Problem("", f"{SERVER_VARIABLE} is not on this machine", fix))
        self._api = f"{server or 'https://api.themoviedb.org'}/3"
        self._images = f"{server or 'https://image.tmdb.org'}/t/p/w500"
        self._images_fail = False
        self._pool = urllib3.PoolManager(maxsize=THREADS) if server else _pool_with_proxy()
        self._turn = threading.Lock()
        self._next_request = 0.0
        self._closed = threading.Event()

    def close(self) -> None:
        """Close the connections, and stop every thread that is waiting to send a request."""
        self._closed.set()
        self._pool.clear()

    def movie(self, tmdb_id: int) -> Facts | None:
        movie = self._get(f"/movie/{tmdb_id}", _Movie, append_to_response="credits")
        return movie.facts() if movie else None

    def find(self, imdb_id: str) -> list[Facts]:
        """Return the films with this IMDb id, without their credits."""
        found = self._get(f"/find/{quote(imdb_id, safe='')}", _Found, external_source="imdb_id")
        return [movie.facts() for movie in found.movie_results] if found else []

    def search(self, title: str, year: int | None) -> list[Facts]:
        """Return the films that TMDB finds for a title and year, without their credits."""
        movies: dict[int, _Movie] = {}
        for number in range(1, SEARCH_PAGES + 1):
            page = self._get(
                "/search/movie", _SearchPage, query=title, primary_release_year=year, page=number
            )
            movies |= {movie.id: movie for movie in page.results} if page else {}
            if not page or number >= page.total_pages:
                break
        return [movie.facts() for movie in movies.values()]

    def poster(self, path: str) -> bytes:
        # Some networks block only the image host. Retrying it for every film would be slow.
        if self._images_fail:
            raise SiteError(Problem("", "TMDB's images are out of reach", _RESUME))
        try:
            data = self._fetch(f"{self._images}/{quote(path.lstrip('/'), safe='')}", {})
        except UnreachableError:
            self._images_fail = True
            raise
        if data is None:
            raise SiteError(Problem("", "TMDB no longer has it"))
        return data

    def _get(self, path: str, shape: type[T], **query: str | int | None) -> T | None:
        given = {key: value for key, value in query.items() if value}
        url = f"{self._api}{path}?{urlencode(given)}"
        data = self._fetch(url, {"Authorization": f"Bearer {self._token}"})
        try:
            return None if data is None else msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise SiteError(Problem("", "TMDB's reply could not be read", _RESUME)) from None

    def _fetch(self, url: str, headers: dict[str, str]) -> bytes | None:
        """Download from TMDB, or return None for a 404.

        Errors never quote the reply, because it might contain the user's token.
        """
        self._wait_for_turn()
        headers = headers | urllib3.make_headers(accept_encoding="gzip")
        try:
            reply = self._pool.request(
                "GET", url, headers=headers, timeout=TIMEOUT, retries=self._retries()
            )
        except urllib3.exceptions.HTTPError as error:
            cause = f"TMDB could not be reached ({type(getattr(error, 'reason', error)).__name__})"
            raise UnreachableError(Problem("", cause, _RESUME)) from None
        if reply.status == HTTPStatus.UNAUTHORIZED:
            raise RefusedError(Problem("", "TMDB refused the token", GET_A_TOKEN))
        if reply.status in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
            return reply.data if reply.status == HTTPStatus.OK else None
        failure = UnreachableError if reply.status in _PASSING_FAILURES else SiteError
        raise failure(Problem("", f"TMDB answered with status {reply.status}", _RESUME))

    def _retries(self) -> urllib3.Retry:
        pause = self._pause

        class SharedRetry(urllib3.Retry):
            """Makes all threads wait before a retry, and not only the one that failed."""

            def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
                pause((response and self.get_retry_after(response)) or self.get_backoff_time())

        return SharedRetry(
            total=ATTEMPTS - 1,
            status_forcelist=_PASSING_FAILURES,
            backoff_factor=FIRST_PAUSE / 2,
            raise_on_status=False,
        )

    def _wait_for_turn(self) -> None:
        while not self._closed.is_set():
            with self._turn:
                now = time.monotonic()
                if (wait := self._next_request - now) <= 0:
                    self._next_request = now + 1 / REQUESTS_PER_SECOND
                    return
            self._closed.wait(wait)
        raise SiteError(Problem("", "stopped"))

    def _pause(self, seconds: float) -> None:
        """Delay the next request of every thread."""
        if seconds > LONGEST_PAUSE:
            cause = f"TMDB asks for a pause of more than {LONGEST_PAUSE // 60} minutes"
            raise RefusedError(Problem("", cause, _RESUME))
        with self._turn:
            self._next_request = max(self._next_request, time.monotonic() + seconds)
        self._wait_for_turn()


def _pool_with_proxy() -> urllib3.PoolManager:
    """Use the system's proxy if there is one, which urllib3 does not do by itself."""
    proxy = getproxies().get("https")
    if not proxy or proxy_bypass("api.themoviedb.org"):
        return urllib3.PoolManager(maxsize=THREADS)
    url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
    return urllib3.ProxyManager(url.url, proxy_headers=headers, maxsize=THREADS)


def _names(items: list[_Named]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for item in items if (name := one_line(item.name))))

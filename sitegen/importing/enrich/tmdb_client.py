"""Version 3 of TMDB's API, within its rate limit. The token goes to the API and nowhere else."""

import os
import re
import threading
import time
from http import HTTPStatus
from http.client import HTTPException
from typing import TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
from msgspec import Struct

from sitegen.errors import Problem, SiteError
from sitegen.importing.enrich.facts import IMDB_ID, Facts
from sitegen.sources.markup import one_line
from sitegen.sources.names import find_year

TOKEN_VARIABLE = "TMDB_TOKEN"
SERVER_VARIABLE = "SITEGEN_TMDB_SERVER"  # A stand-in on this machine, for trying things out.
GET_A_TOKEN = (
    f"Set {TOKEN_VARIABLE} to the API Read Access Token (the long one) "
    "from https://www.themoviedb.org/settings/api"
)
REQUESTS_PER_SECOND = 30  # TMDB allows about 40.
ATTEMPTS = 5
FIRST_PAUSE = 1.0  # Seconds, doubled after each failed attempt.
LONGEST_PAUSE = 120
TIMEOUT = 20
SEARCH_PAGES = 5
CAST_SIZE = 10
_LARGEST_REPLY = 20_000_000
_RESUME = "Run the command again later: it goes on from here"

T = TypeVar("T")


class UnreachableError(SiteError):
    """Every attempt at one request failed."""


class RefusedError(SiteError):
    """TMDB will take no more requests of ours for now, whatever the film."""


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
    """Safe to share between threads, which then share one rate limit."""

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
        self._opener = build_opener(ProxyHandler({} if server else None))
        self._turn = threading.Lock()
        self._next_request = 0.0
        self._closed = threading.Event()

    def close(self) -> None:
        """Make every thread that is waiting for its turn give up."""
        self._closed.set()

    def movie(self, tmdb_id: int) -> Facts | None:
        movie = self._get(f"/movie/{tmdb_id}", _Movie, append_to_response="credits")
        return movie.facts() if movie else None

    def find(self, imdb_id: str) -> list[Facts]:
        """Return the films with this IMDb id, without their credits."""
        found = self._get(f"/find/{quote(imdb_id, safe='')}", _Found, external_source="imdb_id")
        return [movie.facts() for movie in found.movie_results] if found else []

    def search(self, title: str, year: int | None) -> list[Facts]:
        """Return the best results, without their credits."""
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
        # Some networks block this host alone, and each failure would hold the credits up too.
        if self._images_fail:
            raise SiteError(Problem("", "TMDB's images are out of reach", _RESUME))
        try:
            data = self._fetch(Request(f"{self._images}/{quote(path.lstrip('/'), safe='')}"))
        except UnreachableError:
            self._images_fail = True
            raise
        if data is None:
            raise SiteError(Problem("", "TMDB no longer has it"))
        return data

    def _get(self, path: str, shape: type[T], **query: str | int | None) -> T | None:
        given = {key: value for key, value in query.items() if value}
        request = Request(f"{self._api}{path}?{urlencode(given)}")
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        data = self._fetch(request)
        try:
            return None if data is None else msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise SiteError(Problem("", "TMDB's reply could not be read", _RESUME)) from None

    def _fetch(self, request: Request) -> bytes | None:
        """Return None for a 404. Nothing that a server says is quoted: it might echo the token."""
        for attempt in range(ATTEMPTS):
            self._wait_for_turn()
            pause = FIRST_PAUSE * 2**attempt
            try:
                with self._opener.open(request, timeout=TIMEOUT) as reply:
                    data: bytes = reply.read(_LARGEST_REPLY)
                    if not reply.length:
                        return data
                    failure = "TMDB's reply was cut short"
            except HTTPError as error:
                error.close()
                failure = f"TMDB answered with status {error.code}"
                if error.code == HTTPStatus.NOT_FOUND:
                    return None
                if error.code == HTTPStatus.UNAUTHORIZED:
                    raise RefusedError(Problem("", "TMDB refused the token", GET_A_TOKEN)) from None
                if (asked := error.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
                if pause > LONGEST_PAUSE:
                    cause = f"TMDB asks for a pause of {pause // 60:,.0f} minutes"
                    raise RefusedError(Problem("", cause, _RESUME)) from None
                if error.code < 500 and error.code != HTTPStatus.TOO_MANY_REQUESTS:
                    raise SiteError(Problem("", failure, _RESUME)) from None
            except (OSError, HTTPException) as error:
                reason = error.reason if isinstance(error, URLError) else error
                detail = getattr(reason, "strerror", None) or type(reason).__name__
                failure = f"TMDB could not be reached ({detail})"
            if attempt < ATTEMPTS - 1:
                self._hold_back(pause)
        raise UnreachableError(Problem("", failure, _RESUME))

    def _wait_for_turn(self) -> None:
        while not self._closed.is_set():
            with self._turn:
                now = time.monotonic()
                if (wait := self._next_request - now) <= 0:
                    self._next_request = now + 1 / REQUESTS_PER_SECOND
                    return
            self._closed.wait(wait)
        raise SiteError(Problem("", "stopped"))

    def _hold_back(self, seconds: float) -> None:
        with self._turn:
            self._next_request = max(self._next_request, time.monotonic() + seconds)


def _names(items: list[_Named]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for item in items if (name := one_line(item.name))))

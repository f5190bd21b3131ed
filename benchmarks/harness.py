"""Real sites to build, and the cost of a command. For Linux and macOS."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import urlopen

import tomlkit

from sitegen.cache.store import CACHE_FOLDER
from sitegen.datasets.imdb import ImdbReview, film_facts
from sitegen.errors import Report
from sitegen.site.settings import Config
from sitegen.sources import load_folder, movie_folders
from sitegen.sources.movies import read_folder

SITEGEN = [sys.executable, "-m", "sitegen"]
ONE_CORE = {"LOKY_MAX_CPU_COUNT": "1"}
REPEATS = 7


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # the peak of the largest process


def cost_of(command: list[str], folder: Path, env: dict[str, str] | None = None) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | (env or {}),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed in {folder}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak)


def cold_build(site: Path, env: dict[str, str] | None = None) -> Cost:
    for made in (CACHE_FOLDER, "_site"):
        shutil.rmtree(site / made, ignore_errors=True)
    return cost_of([*SITEGEN, "build"], site, env)


def typical(command: list[str], folder: Path) -> float:
    return median(cost_of(command, folder).wall for _ in range(REPEATS))


@contextmanager
def preview(site: Path) -> Iterator[str]:
    """Run `sitegen serve --watch`, and give its address once it is ready."""
    command = [*SITEGEN, "serve", "--watch", "--port", "0"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=site, stdout=subprocess.PIPE, stderr=quiet) as server:
        try:
            addresses = (re.search(rb"http\S+", line) for line in server.stdout)
            yield next(filter(None, addresses))[0].decode()
        finally:
            server.terminate()


def save_to_served(site: Path, address: str) -> float:
    """Add a review to a few movies, and return the median time until each one's page changes."""
    names, seconds = movie_folders(site, Report()), []
    for name in names[:: len(names) // REPEATS][:REPEATS]:
        movie = read_folder(load_folder(site, name), Config(), Report()).movie
        page = f"{address}movies/{movie.slug}/"
        before, started = urlopen(page).read(), time.perf_counter()
        review = "---\nrating: 9/10\n---\nThe music is dazzling, but the story is dull.\n"
        (site / "reviews" / name / "0-new.md").write_text(review, encoding="utf-8")
        while urlopen(page).read() == before:
            time.sleep(0.01)
        seconds.append(time.perf_counter() - started)
        time.sleep(1)
    return median(seconds)


def by_film(reviews: Iterable[ImdbReview]) -> list[list[ImdbReview]]:
    """The most reviewed first."""
    films = defaultdict(list)
    for review in reviews:
        films[review.film].append(review)
    return sorted(films.values(), key=lambda film: (-len(film), film[0].film))


def most_reviewed(reviews: Iterable[ImdbReview], count: int) -> list[list[ImdbReview]]:
    """Films of the test half, which no model has learned from."""
    return by_film(review for review in reviews if review.half == "test")[:count]


def lay_out(site: Path, movies: Iterable[list[ImdbReview]]) -> Path:
    """Each movie has the credits of its first review's film."""
    for number, reviews in enumerate(movies):
        folder = site / "reviews" / f"film-{number}"
        folder.mkdir(parents=True)
        facts = film_facts().get(reviews[0].film, {})
        (folder / "movie.toml").write_text(tomlkit.dumps(facts), encoding="utf-8")
        for name, review in enumerate(reviews):
            text = f"---\nrating: {review.stars}/10\n---\n{review.raw}\n"
            (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return site

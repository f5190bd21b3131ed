"""Real sites to build, and the cost of a command. For Linux and macOS."""

import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sitegen.cache.store import CACHE_FOLDER
from sitegen.datasets.imdb import ImdbReview

SITEGEN = [sys.executable, "-m", "sitegen"]
ONE_CORE = {"LOKY_MAX_CPU_COUNT": "1"}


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


def by_film(reviews: Iterable[ImdbReview]) -> list[list[ImdbReview]]:
    """The most reviewed first."""
    films = defaultdict(list)
    for review in reviews:
        films[review.film].append(review)
    return sorted(films.values(), key=lambda film: (-len(film), film[0].film))


def lay_out(site: Path, movies: Iterable[Iterable[ImdbReview]]) -> Path:
    for number, reviews in enumerate(movies):
        folder = site / "reviews" / f"film-{number}"
        folder.mkdir(parents=True)
        for name, review in enumerate(reviews):
            text = f"---\nrating: {review.stars}/10\n---\n{review.raw}\n"
            (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return site

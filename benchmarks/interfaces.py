"""Time what a user calls, on a small site and on a large one.

    python benchmarks/interfaces.py

Import and the desk have scripts of their own.
"""

import csv
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import (
    SITEGEN,
    cold_build,
    cost_of,
    lay_out,
    most_reviewed,
    preview,
    save_to_served,
    typical,
)

from sitegen.api import explain
from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import ImdbReview, read_imdb

EXPLAINED_SHARE = 10  # one review in so many


def timings(site: Path, films: list[list[ImdbReview]]) -> Iterator[tuple[str, float]]:
    def seconds(*arguments: str) -> float:
        return cost_of([*SITEGEN, *arguments], site).wall

    lay_out(site, films)
    yield "build, cold", cold_build(site).wall
    yield "build, no change", typical([*SITEGEN, "build"], site)
    yield "export", seconds("export", str(site.with_suffix(".tables")))

    started = time.perf_counter()
    with preview(site) as address:
        yield "serve, start", time.perf_counter() - started
        yield "serve, save", save_to_served(site, address)

    texts = [review.raw for film in films for review in film][::EXPLAINED_SHARE]
    (site / "lines.txt").write_text("\n".join(texts), encoding="utf-8")
    yield "explain, one review", seconds("explain", "--", texts[0])
    yield "explain --lines, a tenth", seconds("explain", "--json", "--lines", "lines.txt")
    explain(texts[0], site)
    started = time.perf_counter()
    for text in texts:
        explain(text, site)
    yield "api.explain, a tenth in a loop", time.perf_counter() - started

    yield "train", seconds("train")
    with (site / "genres.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((film[0].credits.title, "Drama") for film in films)
        csv.writer(file).writerows([("title", "genres"), *rows])
    yield "enrich", seconds("enrich", "genres.csv")


def main(scratch: Path) -> None:
    large = most_reviewed(read_imdb(datasets_folder()), 1000)
    sites = [large[::100], large]
    print(f"{'':<32}", *(f"{sum(map(len, films)):>7,} reviews" for films in sites))
    runs = (timings(scratch / str(len(films)), films) for films in sites)
    for row in zip(*runs, strict=True):
        print(f"{row[0][0]:<32}", *(f"{seconds:>13.2f} s" for _, seconds in row), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

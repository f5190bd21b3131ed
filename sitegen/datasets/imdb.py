"""The Large Movie Review Dataset (aclImdb) of Maas et al. 2011, and our splits of it."""

import csv
import gzip
import re
import tarfile
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sitegen.model import Credits
from sitegen.support.resources import DATA

ARCHIVE = "aclImdb_v1.tar.gz"
_REVIEW = re.compile(r"aclImdb/((train|test)/(pos|neg)/(\d+)_(\d+)\.txt)")


class ImdbReview(NamedTuple):
    file: str  # as in "test/pos/123_8.txt"
    half: str
    film: str
    stars: int
    raw: str

    @property
    def positive(self) -> bool:
        return self.stars > 5

    @property
    def text(self) -> str:
        return self.raw.replace("<br />", "\n")

    @property
    def credits(self) -> Credits:
        facts = film_facts().get(self.film, {})
        director, cast = (tuple(facts.get(key, ())) for key in ("director", "cast"))
        return Credits(facts.get("title", ""), director, cast)


@cache
def film_facts() -> dict[str, dict[str, Any]]:
    """Map the IMDb ids of 3,851 films to a dict of each one's title, year, director and cast."""
    return {row["imdb_id"]: _facts(row) for row in _film_rows()}


def hindi_films() -> dict[str, dict[str, Any]]:
    """Return the title, year and credits of the Hindi films (the dataset D3), by IMDb id."""
    return {row["imdb_id"]: _facts(row) for row in _film_rows() if row["hindi"] == "1"}


def read_imdb(folder: Path) -> list[ImdbReview]:
    """All 50,000 labelled reviews, in order of file name."""
    files = {}
    with tarfile.open(folder / ARCHIVE) as archive:
        for member in archive:
            wanted = _REVIEW.fullmatch(member.name) or "/urls_" in member.name
            if wanted and (file := archive.extractfile(member)):
                files[member.name] = file.read().decode()
    urls = {name: text.splitlines() for name, text in files.items() if "/urls_" in name}
    reviews = []
    for name in sorted(files):
        if match := _REVIEW.fullmatch(name):
            path, half, label, number, stars = match.groups()
            film = urls[f"aclImdb/{half}/urls_{label}.txt"][int(number)].split("/")[4]
            reviews.append(ImdbReview(path, half, film, int(stars), files[name]))
    return reviews


def training_half(reviews: list[ImdbReview]) -> list[ImdbReview]:
    """Return IMDb's training reviews, except those of Hindi films and copies of test reviews."""
    hindi = hindi_films()
    tested = {review.raw for review in reviews if review.half == "test"}
    return [r for r in reviews if r.half == "train" and r.film not in hindi and r.raw not in tested]


def _film_rows() -> list[dict[str, str]]:
    with gzip.open(DATA / "imdb_films.csv.gz", "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _facts(row: dict[str, str]) -> dict[str, Any]:
    year = {"year": int(row["year"][:4])} if row["year"][:4].isdigit() else {}
    people = {key: row[key].split(", ") for key in ("director", "cast") if row[key]}
    return {"title": row["title"], **year, **people}

"""Today's short reviews: critics' quotes, Letterboxd notes and Metacritic's user reviews."""

import csv
import gzip
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sitegen.model import Credits

CRITICS = "modern/rt.reviews.tsv.gz"
LOVED_FILMS = "modern/letterboxd_reviews.csv"
FOUR_FILMS = {
    "modern/american-psycho_reviews.csv": "American Psycho",
    "modern/blade-runner-2049_reviews.csv": "Blade Runner 2049",
    "modern/drive-2011_reviews.csv": "Drive",
    "modern/fight-club_reviews.csv": "Fight Club",
}
METACRITIC = tuple(
    f"modern/reviews_finales{part}.csv" for part in ("", "_2", "_3", "_bad_mixed_only")
)


class ModernReview(NamedTuple):
    file: str  # its name, without the folder
    row: int  # from 0
    kind: str  # critics, letterboxd or metacritic
    text: str
    positive: bool | None  # None for a middling rating, or for none
    credits: Credits


def read_modern(folder: Path) -> list[ModernReview]:
    return [
        *read_critics(folder),
        *read_four_films(folder),
        *read_loved_films(folder),
        *read_metacritic(folder),
    ]


def read_critics(folder: Path) -> list[ModernReview]:
    table = gzip.decompress((folder / CRITICS).read_bytes()).decode("cp1252", "replace")
    rows = csv.DictReader(io.StringIO(table, newline=""), delimiter="\t")
    name = Path(CRITICS).name
    return [
        ModernReview(name, number, "critics", row["review"], row["fresh"] == "fresh", Credits())
        for number, row in enumerate(rows)
        if row["review"]
    ]


def read_four_films(folder: Path) -> list[ModernReview]:
    return [
        ModernReview(*place, "letterboxd", row["Review"], _side(row["Rating"], 10), Credits(title))
        for file, title in FOUR_FILMS.items()
        for place, row in _rows(folder / file, "Review")
    ]


def read_loved_films(folder: Path) -> list[ModernReview]:
    return [
        ModernReview(
            *place,
            "letterboxd",
            row["review_text"],
            _side(row["star_rating"], 5),
            Credits(row["movie_title"], tuple(filter(None, row["director"].split(", ")))),
        )
        for place, row in _rows(folder / LOVED_FILMS, "review_text")
    ]


def read_metacritic(folder: Path) -> list[ModernReview]:
    """A film is known only by its address, as in /movie/love-friendship/user-reviews/."""
    return [
        ModernReview(
            *place,
            "metacritic",
            row["review"],
            _side(row["score"], 10),
            Credits(row["movie_url"].split("/")[4].replace("-", " ")),
        )
        for file in METACRITIC
        for place, row in _rows(folder / file, "review")
    ]


def _rows(path: Path, text_column: str) -> Iterator[tuple[tuple[str, int], dict[str, str]]]:
    with path.open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            if row[text_column]:
                yield (path.name, number), row


def _side(rating: str, scale: int) -> bool | None:
    """The side of a rating, by a site's default limits."""
    if not rating.replace(".", "").isdigit():
        return None
    share = float(rating) / scale
    return True if share >= 0.7 else False if share <= 0.4 else None

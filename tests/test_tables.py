"""The four CSV files, as a site publishes them and as `sitegen export` writes them."""

import codecs
import csv
import io

import pytest

from sitegen.build import build
from sitegen.errors import SiteError
from sitegen.export import export
from sitegen.render.spreadsheets import LONGEST_CELL
from sitegen.render.tables import COLUMNS

ASIDE = "We sat in the third row, as we do on Sundays. " * 12 + "Fin."
FILES = {
    "reviews/ferry/movie.toml": "title = '=Amélie, \"the\" ferry'\nyear = 2019",
    "reviews/ferry/a.md": f"---\nrating: 2/10\nauthor: '@ann'\n---\nThe plot is dull.\n\n{ASIDE}",
    "reviews/ferry/twist.md": "---\nspoiler: true\n---\nThe music is superb. The butler did it.",
    "reviews/ferry/unfinished.md": "---\ndraft: true\n---\nThe script is awful.",
}


@pytest.fixture
def site(new_site):
    return new_site().write(FILES)


def read(file):
    data = file.read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def all_text(folder):
    return "".join((folder / name).read_text("utf-8") for name in COLUMNS)


def cells(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_the_tables_agree_and_no_cell_is_a_formula(site):
    fix = '[[mention]]\nmovie = "ferry"\nquote = "plot is dull"\naspect = "script"'
    data = build(site.write({"corrections.toml": fix}).root).output / "data"
    movies, aspects, reviews, mentions = (read(data / name) for name in COLUMNS)
    assert cells(movies, "title", "reviews", "rating") == [('\'=Amélie, "the" ferry', "2", "0.2")]
    assert sorted(cells(aspects, "aspect", "score")) == [("music", "1.0"), ("script", "-1.0")]
    assert cells(reviews, "review", "author") == [("a", "'@ann"), ("spoiler-2", "")]
    assert cells(mentions, "review", "aspect", "polarity", "curator", "text") == [
        ("a", "script", "negative", "corrected", "The plot is dull."),
        ("spoiler-2", "music", "positive", "", ""),
    ]


@pytest.mark.parametrize(
    ("quotes", "published"), [("none", []), ("excerpts", ["dull"]), ("full", ["dull", "Fin."])]
)
def test_a_site_keeps_to_its_quotes_setting_and_an_export_is_whole(site, quotes, published):
    words = ["dull", "Fin.", "butler", "twist", "awful"]
    text = all_text(
        build(site.write({"sitegen.toml": f'quotes = "{quotes}"'}).root).output / "data"
    )
    assert [word for word in words if word in text] == published
    export(site.root, site.root / "export")
    assert [word for word in words if word not in all_text(site.root / "export")] == ["awful"]


def test_a_review_too_long_for_excel_is_cut(site):
    site.write({"reviews/ferry/a.md": "The plot is dull 😀 " + "a" * LONGEST_CELL})
    site.run("export", "out")
    text = read(site.root / "out/reviews.csv")[0]["text"]
    assert (len(text.encode("utf-16-le")) // 2, text[-1]) == (LONGEST_CELL, "…")


@pytest.mark.parametrize("folder", ["_site/data", "content", "reviews/ferry"])
def test_an_export_goes_nowhere_that_is_published(site, folder):
    with pytest.raises(SiteError, match="may be published"):
        export(site.root, site.root / folder)


def test_an_export_replaces_only_an_export(site, snapshot):
    folder = site.root / "out"
    export(site.root, folder)
    export(site.root, folder)
    site.write({"out/reviews.csv": "title,review\nFerry,My only copy.\n", "out/movies.csv": ""})
    before = snapshot(folder)
    with pytest.raises(SiteError, match="not an earlier export"):
        export(site.root, folder)
    assert snapshot(folder) == before

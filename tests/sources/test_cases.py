"""Small files in the shapes that people really have."""

import zipfile

import pytest

LETTERBOXD = {
    ("Dune", 1984): [("Murky, and the effects haven’t aged well.", "negative")],
    ("Dune", 2021): [
        ("Huge.\n\nThe score rattles your ribs.", "positive"),
        ("slower the second time", "mixed"),
    ],
    ("1917", 2019): [("> Come back to us.\n\none long held breath", None)],
}


def test_letterboxd_needs_no_flags_and_copies_no_tags(curator, cases):
    output = curator.imports(cases / "letterboxd-reviews.csv")
    assert curator.verdicts() == LETTERBOXD
    assert "movie from 'Name'" in output
    assert "out of 5" in output
    assert not any(b"date night" in data for data in curator.stored().values())


@pytest.mark.parametrize("source", ["export", "export.zip", "wrapped.zip"])
def test_only_the_top_reviews_of_a_whole_export_count(curator, cases, source):
    private = "Date,Name,Year,Letterboxd URI,Review\n2020-01-01,Secret,2000,,Never publish\n"
    export = {
        "reviews.csv": (cases / "letterboxd-reviews.csv").read_bytes(),
        "profile.csv": "Username,Email Address,Bio\nme,me@example.org,Never publish\n",
        "comments.csv": "Date,Content,Comment\n2020-01-01,x,Never publish\n",
        **{f"{folder}/reviews.csv": private for folder in ("deleted", "orphaned", "likes")},
    }
    curator.write({f"export/{name}": data for name, data in export.items()})
    for name, prefix in ("export.zip", ""), ("wrapped.zip", "letterboxd-me/"):
        with zipfile.ZipFile(curator.root / name, "w") as archive:
            for member, data in export.items():
                archive.writestr(prefix + member, data)
    assert "warning" not in curator.imports(source)
    assert curator.verdicts() == LETTERBOXD


def test_low_ratings_need_a_scale(curator, cases):
    assert "--scale" in curator.imports(cases / "low-ratings-bom.csv", status=1)
    assert not curator.stored()
    curator.imports(cases / "low-ratings-bom.csv", "--scale", 10)
    assert [r.actual for r in curator.read()["Night Ferry", None]] == ["negative", "negative"]


def test_a_critics_label_beats_the_score(curator, cases):
    assert "critics.csv:4: skipped: it has no text" in curator.imports(cases / "critics.csv")
    assert curator.verdicts() == {
        ("Night Ferry", 2019): [
            ("A small, sturdy thriller.", "positive"),
            ("Handsome and hollow.", "negative"),
            ("It runs out of steam.", "negative"),
        ]
    }


def test_european_excel(curator, cases):
    curator.imports(cases / "excel-europe.csv", "--scale", 5)
    assert curator.verdicts() == {
        ("I, Robot", None): [('Fine; a "safe" film', "positive")],
        ("Amélie", None): [("Charming, déjà vu and all.", "positive")],
    }


def test_a_scrape_needs_a_movie(curator, cases):
    assert "--movie" in curator.imports(cases / "scraped.csv", status=1)
    assert curator.imports(cases / "scraped.csv", "--movie", "Fog").count("duplicate") == 1
    assert [(r.text, r.actual, r.author, r.date) for r in curator.read()["Fog", None]] == [
        ("Great cast.\n\nWeak ending.", "positive", "user_a", "2020-05-03"),
        ("Not for me.", None, "user_b", "2020-05-04"),
        ("Unwatchable.", "negative", "user_c", "2020-05-05"),
    ]


def test_tmdb(curator, cases):
    curator.imports(cases / "tmdb.json", "--movie", "Fog (1999)")
    assert curator.verdicts() == {
        ("Fog", 1999): [("Lovely songs.\n\nRating: A-", "positive"), ("The plot is thin.", None)]
    }


def test_blog_post(curator, cases):
    curator.imports(cases / "blog-post.md")
    assert curator.verdicts() == {
        ("3:10 to Nowhere", 2007): [("The acting is superb.\n\nThe ending is not.", "positive")]
    }


@pytest.mark.parametrize("name", ["scraped.csv", "tmdb.json", "critics.csv", "blog-post.md"])
def test_a_file_reads_the_same_in_a_movies_folder(new_curator, cases, name):
    imported, dropped = new_curator(), new_curator()
    imported.imports(cases / name, "--movie", "Fog")
    dropped.write({f"reviews/Fog/{name}": (cases / name).read_bytes()})
    assert dropped.verdicts() == imported.verdicts()


def test_hindi_films(curator, datasets, monkeypatch):
    monkeypatch.setattr("sitegen.datasets.fetching.datasets_folder", lambda: curator.root)
    assert "sitegen datasets fetch" in curator.imports("--hindi-films", status=1)
    monkeypatch.setattr("sitegen.datasets.fetching.datasets_folder", lambda: datasets)
    curator.imports("--hindi-films")
    movies = curator.read()
    actuals = [review.actual for reviews in movies.values() for review in reviews]
    assert (len(movies), len(actuals), actuals.count("positive")) == (86, 595, 258)

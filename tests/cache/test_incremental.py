import os
import random
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.analysis import Analyser
from sitegen.build import build
from sitegen.cache.watching import WatchCache
from sitegen.render import pages

EDITS = [
    *(
        (f"reviews/{movie}/{name}", text)
        for movie in ("ferry", "orchard", "Zoë (1999)")
        for name, text in [
            ("a.md", None),
            ("a.md", "---\nrating: 8/10\n---\nQuill is superb. Fine songs."),
            ("a.md", "---\nrating: 3/10\n---\nQuill is superb. Fine songs."),
            ("c.md", "The music is awful, but the acting is great. Fine hats."),
            ("movie.toml", 'cast = ["Ada Quill"]'),
            ("movie.toml", "draft = true"),
            ("movie.toml", 'poster = "poster.png"'),
        ]
    ),
    ("reviews/orchard", None),
    ("content/about.md", None),
    ("content/index.md", "Welcome."),
    ("content/movies/ferry.md", "A crossing."),
    ("sitegen.toml", 'lead = "swn-aaavc"'),
    ("sitegen.toml", 'lead = "swn-aaavc"\n[swn]\nverb_weight = 1'),
    ("sitegen.toml", 'quotes = "full"\nbase_url = "https://example.org/x/"'),
    ("sitegen.toml", "[ratings]\npositive = 0.85"),
    ("aspects.toml", '[aspects.design]\nterms = ["hat"]'),
    ("aspects.toml", '[aspects.music]\nlabel = "Tunes"'),
    ("corrections.toml", '[[mention]]\nmovie = "ferry"\nquote = "acting"\ndrop = true'),
    ("corrections.toml", '[words]\nsuperb = "negative"'),
    ("templates/404.html", "Lost"),
    ("_site/index.html", "edited by hand"),
    ("_site/movies/ferry/profile.json", None),
]


@pytest.fixture
def site(small_site):
    return small_site()


def edit(site, path, text):
    target = site.root / path
    if text is not None:
        poster = {path.replace("movie.toml", "poster.png"): b"\x89PNG"} if "poster" in text else {}
        site.write({path: text} | poster)
    elif target.is_dir():
        shutil.rmtree(target)
    else:
        target.unlink(missing_ok=True)


@settings(max_examples=15)
@given(edits=st.lists(st.sampled_from(EDITS), min_size=3, max_size=8), watch=st.booleans())
def test_a_warm_build_gives_the_bytes_of_a_cold_one(small_site, new_site, snapshot, edits, watch):
    site = small_site()
    watched = WatchCache(site.root)
    build(site.root, watched=watched)
    for path, text in edits:
        edit(site, path, text)
        watched.forget(path)
        build(site.root, watched=watched if watch else None)
    sources = [item for item in snapshot(site.root).items() if item[0][0] not in "._"]
    cold = new_site().write(dict(reversed(sources)))
    for folder in (site.root / "reviews").iterdir():
        (cold.root / "reviews" / folder.name).mkdir(exist_ok=True)
    build(cold.root)
    assert snapshot(site.output) == snapshot(cold.output)


def test_the_machine_makes_no_difference(small_site, snapshot):
    here, there = small_site(), small_site()
    here.run("build", env={"TZ": "UTC", "PYTHONHASHSEED": "1"})
    there.run(
        "build",
        env={"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONHASHSEED": "2"},
    )
    assert snapshot(here.output) == snapshot(there.output)


@pytest.fixture
def analysed(monkeypatch):
    texts, analyse = [], Analyser.analyse
    monkeypatch.setattr(Analyser, "analyse", lambda *args: texts.extend(args[1]) or analyse(*args))
    return texts


def test_a_build_beside_a_preview_costs_the_preview_no_analysis(site, analysed, snapshot):
    watched = WatchCache(site.root)
    build(site.root, watched=watched)
    previewed = snapshot(site.output)
    build(site.root, base_url="https://example.org/films/")
    analysed.clear()
    build(site.root, watched=watched)
    assert analysed == []
    assert snapshot(site.output) == previewed


def test_only_what_changed_is_analysed_and_written(site, analysed):
    build(site.root)
    untouched = (site.output / "about/index.html").stat()
    assert build(site.root).written == 0

    analysed.clear()
    build(site.write({"reviews/ferry/b.txt": "The plot is great."}).root)
    assert analysed == ["The plot is great."]
    assert (site.output / "about/index.html").stat().st_mtime_ns == untouched.st_mtime_ns


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"aspects.toml": '[aspects.music]\nlabel = "Tunes"'}, []),
        ({"sitegen.toml": 'title = "Renamed"'}, []),
        ({"corrections.toml": '[words]\nzesty = "positive"'}, []),
        ({"corrections.toml": '[words]\nDULL = "positive"'}, ["The plot is dull."]),
    ],
)
def test_an_edit_analyses_only_the_texts_that_it_could_change(site, analysed, edit, expected):
    build(site.root)
    analysed.clear()
    build(site.write(edit).root)
    assert analysed == expected


@pytest.fixture
def extracted(monkeypatch):
    """A further kind of page, which lists every review. Gives the movies that it looked into."""

    def bundles(site):
        texts = site.library.collect(review_texts)
        path = "diary/index.html"
        yield site.theme.bundle("page.html", path, optional=True, heading="Diary", body=texts)

    monkeypatch.setattr(pages, "KINDS", (*pages.KINDS, SimpleNamespace(bundles=bundles)))
    EXTRACTED.clear()
    return EXTRACTED


EXTRACTED = []


def review_texts(profile, config) -> list[str]:
    EXTRACTED.append(profile.card.movie.slug)
    return [scored.review.text for scored in profile.reviews]


def test_a_site_wide_page_looks_again_only_into_the_movie_that_changed(site, extracted):
    build(site.root, base_url="https://example.org/")
    build(site.root, base_url="https://example.org/")
    build(site.write({"reviews/ferry/c.txt": "So wet."}).root, base_url="https://example.org/")
    assert extracted == ["ferry", "orchard", "ferry"]
    page = (site.output / "diary/index.html").read_text("utf-8")
    assert "So wet." in page and "An awful script." in page
    assert "https://example.org/diary/" in (site.output / "sitemap.xml").read_text("utf-8")


def test_a_curators_page_takes_the_place_of_an_optional_one(site, extracted):
    build(site.write({"content/diary.md": "My own diary."}).root)
    assert "My own diary." in (site.output / "diary/index.html").read_text("utf-8")


def test_a_preview_never_trusts_what_no_event_would_tell_it_of(site):
    site.write({"art/p.png": b"one", "notes/c.txt": "The music is superb."})
    site.write({"reviews/orchard/movie.toml": 'poster = "../../art/p.png"'})
    (site.root / "reviews/ferry/c.txt").symlink_to(site.root / "notes/c.txt")
    watched = WatchCache(site.root)
    build(site.root, watched=watched)
    assert watched.unwatched_changes() == set()
    site.write({"art/p.png": b"other", "notes/c.txt": "The music is dreadful."})
    assert watched.unwatched_changes() == {"art/p.png", "reviews/ferry/c.txt"}
    build(site.root, watched=watched)
    assert (site.output / "movies/orchard/poster.jpg").read_bytes() == b"other"
    assert "dreadful" in (site.output / "movies/ferry/index.html").read_text("utf-8")


def test_only_the_latest_model_of_each_method_in_use_is_kept(site):
    names = ["nb.old.npz", "forest.old.npz", "nb.new.npz"]
    for age, name in enumerate(names):
        site.write({f".sitegen-cache/models/{name}": ""})
        os.utime(site.root / ".sitegen-cache/models" / name, (age, age))
    build(site.root)
    assert [file.name for file in site.root.glob(".sitegen-cache/models/*")] == ["nb.new.npz"]


def scramble(data):
    rng = random.Random(0)
    return data[:4096] + bytes(byte ^ (rng.random() < 0.01) for byte in data[4096:])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Night Ferry", b"Wrong Title"),
        scramble,
    ],
)
def test_a_damaged_cache_is_rebuilt(site, snapshot, damage):
    build(site.root)
    good = snapshot(site.output)
    shutil.rmtree(site.output)
    cache = site.root / ".sitegen-cache/cache.sqlite"
    cache.write_bytes(damage(cache.read_bytes()))
    assert build(site.root).warnings == []
    assert snapshot(site.output) == good


def test_the_cache_holds_only_the_present_site_and_hides_from_git(site):
    def entries(number):
        build(site.write({"reviews/ferry/b.txt": f"The plot is dull. Take {number}"}).root)
        with closing(sqlite3.connect(site.root / ".sitegen-cache/cache.sqlite")) as database:
            return database.execute("SELECT count(*) FROM entry").fetchone()

    assert len({entries(number) for number in range(4)}) == 1
    assert (site.root / ".sitegen-cache/.gitignore").read_text() == "*\n"


@settings(max_examples=6)
@given(edits=st.lists(st.sampled_from(EDITS), min_size=3, max_size=8))
def test_a_build_makes_good_all_that_hurried_ones_skipped(small_site, snapshot, edits):
    site = small_site()
    watched = WatchCache(site.root)
    build(site.root, watched=watched)
    about = site.output / "about/index.html"
    about.write_bytes(about.read_bytes().swapcase())  # Its size gives nothing away.
    for path, text in edits:
        edit(site, path, text)
        watched.forget(path)
        build(site.root, watched=watched, hurried=True)
    build(site.root, watched=watched)
    assert snapshot(site.output) == snapshot(build(site.root, site.root / "afresh").output)

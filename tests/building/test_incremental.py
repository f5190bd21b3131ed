import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.analysis import Analyser
from sitegen.build import build
from sitegen.cache.memory import Memory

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
    ("corrections.toml", '[[mention]]\nmovie = "ferry"\nquote = "acting"\ndrop = true'),
    ("corrections.toml", '[words]\nsuperb = "negative"'),
    ("templates/404.html", "Lost"),
    ("_site/index.html", "edited by hand"),
    ("_site/movies/ferry/profile.json", None),
]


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
    memory = Memory(site.root)
    build(site.root, memory=memory)
    for path, text in edits:
        edit(site, path, text)
        memory.forget(path)
        build(site.root, memory=memory if watch else None)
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
    memory = Memory(site.root)
    build(site.root, memory=memory)
    previewed = snapshot(site.output)
    build(site.root, base_url="https://example.org/films/")
    analysed.clear()
    build(site.root, memory=memory)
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

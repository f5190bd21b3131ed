import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from sitegen.api import explain
from sitegen.build import build
from sitegen.datasets.imdb import hindi_films, read_imdb
from sitegen.errors import SiteError
from sitegen.site.scaffold import scaffold


@pytest.fixture
def site(small_site):
    return small_site()


def test_init_makes_a_site_that_builds_without_a_warning(new_site):
    site = new_site()
    site.run("init", ".")
    assert (site.root / ".github/workflows/pages.yml").is_file()
    assert "_site" in (site.root / ".gitignore").read_text()
    [card] = build(site.root, strict=True).cards
    assert (card.reviews, card.aspects["acting"].score) == (3, 1)


def test_init_overwrites_nothing_and_adds_no_example_to_real_reviews(site, snapshot):
    before = snapshot(site.write({"sitegen.toml": 'title = "Mine"', ".gitignore": "x"}).root)
    assert "kept  sitegen.toml" in site.run("init", ".").stdout
    assert snapshot(site.root).items() > before.items()
    assert not (site.root / "reviews/the-example").exists()


@pytest.mark.parametrize("command", ["build", "serve"])
def test_outside_a_site_nothing_is_written(new_site, command):
    site = new_site()
    assert "sitegen init" in site.run(command, status=1).stderr
    assert not list(site.root.iterdir())


def test_explain_shows_verdicts_mentions_and_words(site):
    shown = site.run("explain", "The screenplay is good but the storyline is poor").stdout
    assert "script: positive  “The screenplay is good”" in shown
    assert "story: negative  “the storyline is poor”" in shown
    assert "poor -" in shown and "svm" in shown


def test_explain_gives_a_line_of_json_for_each_line(site):
    site.write({"lines.txt": "Superb acting.\r\n\r\nAn awful plot.\r\n".encode("utf-16")})
    lines = site.run("explain", "--json", "--lines", "lines.txt").stdout.splitlines()
    first, blank, last = map(json.loads, lines)
    assert [text["polarity"] for text in (first, blank, last)] == ["positive", None, "negative"]
    assert first["methods"].keys() >= {"nb", "svm", "swn-adj", "swn-aac", "swn-aaavc"}
    [mention] = last["mentions"]
    assert (mention["aspect"], mention["text"]) == ("story", "An awful plot")
    assert mention["methods"] == {"distilled": "negative", "swn-aaavc": "negative"}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", {"numpy", "pydantic", "jinja2"}),
        ("build", {"nltk", "sklearn", "scipy", "plotly", "jinja2", "PIL", "onnxruntime"}),
    ],
)
def test_heavy_libraries_load_only_when_there_is_work_for_them(site, command, unwanted):
    build(site.root)
    run = [sys.executable, "-X", "importtime", "-m", "sitegen", command]
    log = subprocess.run(run, cwd=site.root, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported and not imported & unwanted


def test_the_hindi_films(new_site, datasets):
    films = hindi_films()
    files = {
        f"reviews/{r.film}/{number}.md": f"---\nrating: {r.stars}/10\n---\n{r.raw}"
        for number, r in enumerate(read_imdb(datasets))
        if r.film in films
    }
    output = build(new_site().write(files).root).output
    profiles = [json.loads(file.read_bytes()) for file in output.glob("movies/*/profile.json")]
    reviews = [review for profile in profiles for review in profile["reviews"]]
    assert (len(profiles), len(reviews)) == (86, 595)
    assert sum(review["actual"] == "positive" for review in reviews) == 258
    floors = {"distilled": 0.92, "svm": 0.84, "nb": 0.78, "swn-aac": 0.62, "swn-aaavc": 0.62}
    for method, floor in floors.items():
        assert sum(r["methods"].get(method) == r["actual"] for r in reviews) >= floor * 595, method


def test_init_on_a_full_disk_leaves_no_empty_file_to_keep(tmp_path, monkeypatch):
    def full(file, *_, **__):
        file.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_text", full)
        list(scaffold(tmp_path))
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]
    assert all(created for _, created in scaffold(tmp_path))


def test_explaining_by_a_site_that_is_not_there_is_an_error(tmp_path):
    with pytest.raises(SiteError, match="no such folder"):
        explain("Fine.", tmp_path / "nowhere")

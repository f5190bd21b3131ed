import subprocess
import sys

import pytest

from sitegen.build import build
from sitegen.errors import Report, SiteError
from sitegen.publish import swap
from sitegen.publish.checks import check_size

THEIRS = {
    "_site/CNAME": "example.org",
    "_site/.git/HEAD": "ref",
    "_site/movies/orchard/my.txt": "x",
}


@pytest.fixture
def site(small_site):
    return small_site()


@pytest.mark.parametrize("one_step", [True, False])
def test_only_our_own_stale_files_go(site, snapshot, monkeypatch, one_step):
    if not one_step:
        monkeypatch.setattr(swap, "_exchange", lambda *_: False)
    build(site.root)
    site.write(THEIRS | {"reviews/orchard/movie.toml": "draft = true"})
    (site.output / ".git/refs").mkdir()
    (site.output / ".git").chmod(0o700)
    private = (site.output / ".git").stat().st_mode
    build(site.root)
    assert snapshot(site.root).items() >= {path: t.encode() for path, t in THEIRS.items()}.items()
    assert (site.output / ".git/refs").is_dir()
    assert (site.output / ".git").stat().st_mode == private
    assert [file.name for file in (site.output / "movies/orchard").iterdir()] == ["my.txt"]
    assert not any(b"orchard" in data.lower() for data in snapshot(site.output).values())
    assert not list(site.root.glob("._site*"))


@pytest.mark.parametrize(
    "output",
    [".", "..", "reviews", "reviews/ferry/out", "content/x", "templates", "notes", "n.txt"],
)
def test_an_output_that_is_not_ours_is_refused_and_left_alone(site, snapshot, output):
    before = snapshot(site.write({"notes/diary.txt": "mine", "n.txt": "mine"}).root)
    with pytest.raises(SiteError, match=r"overlap|did not make it"):
        build(site.root, site.root / output)
    assert snapshot(site.root) == before


def test_a_fresh_publishing_checkout_is_adopted(site):
    build(site.write({"_site/.git/HEAD": "ref", "_site/CNAME": "example.org"}).root)
    assert {".git", "CNAME", "index.html", ".nojekyll"} <= {f.name for f in site.output.iterdir()}


def test_a_users_file_is_never_overwritten_by_a_new_page(site):
    build(site.root)
    site.write({"_site/news/index.html": "mine", "content/news.md": "News"})
    with pytest.raises(SiteError, match="not sitegen's"):
        build(site.root)
    assert (site.output / "news/index.html").read_text() == "mine"


def test_a_build_follows_no_link_that_has_taken_a_folders_place(site, snapshot):
    build(site.root)
    kept = (site.output / "movies/ferry").rename(site.root / "kept")
    (site.output / "movies/ferry").symlink_to(kept)
    before = snapshot(kept)
    with pytest.raises(SiteError, match="has a folder here"):
        build(site.write({"reviews/ferry/a.md": "Awful."}).root)
    build(site.write({"reviews/ferry/movie.toml": "draft = true"}).root)
    assert snapshot(kept) == before


def test_two_pages_with_one_path_are_both_named(site):
    with pytest.raises(SiteError) as raised:
        build(site.write({"content/about/index.md": "Again"}).root)
    assert "content/about.md" in str(raised.value)
    assert "content/about/index.md" in str(raised.value)
    assert not site.output.exists()


def test_two_folders_with_one_slug_are_both_named(site):
    with pytest.raises(SiteError, match="reviews/férry: this and reviews/ferry would both"):
        build(site.write({"reviews/férry/a.md": "Fine."}).root)


def test_a_broken_link_warns_on_every_build_and_fails_a_strict_one(site):
    site.write({"content/about.md": "[Gone](../movies/gone/), [here](../movies/ferry/)"})
    for _ in ("cold", "warm"):
        [warning] = build(site.root).warnings
        assert (warning.file, "movies/gone" in warning.cause) == ("content/about.md", True)
    assert "movies/gone" in site.run("build", "--strict", status=1).stderr


def test_all_problems_come_in_one_run_and_the_last_site_stays(site, snapshot):
    build(site.root)
    before = snapshot(site.output)
    site.write(
        {
            "sitegen.toml": '\ntitel = "x"',
            "aspects.toml": 'remove = ["musak"]',
            "reviews/ferry/movie.toml": 'title = "Open',
            "reviews/orchard/a.md": "---\nrating: [\n---\nText",
        }
    )
    lines = site.run("build", status=1).stderr.splitlines()
    assert [line.split(":")[1].strip() for line in lines] == [
        "sitegen.toml",
        "aspects.toml",
        "reviews/ferry/movie.toml",
        "reviews/orchard/a.md",
    ]
    assert "sitegen.toml:2: unknown key 'titel'. Did you mean 'title'?" in lines[0]
    assert snapshot(site.output) == before


def test_a_mistyped_key_is_reported_beside_a_refused_output(site):
    with pytest.raises(SiteError, match=r"(?s)unknown key 'ouptut'.*did not make it"):
        build(site.write({"sitegen.toml": 'ouptut = "out"', "_site/mine.txt": "x"}).root)


def test_builds_at_once_take_turns(site, small_site, snapshot):
    command = [sys.executable, "-m", "sitegen", "build"]
    builds = [subprocess.Popen(command, cwd=site.root) for _ in range(3)]
    assert [process.wait() for process in builds] == [0, 0, 0]
    assert snapshot(site.output) == snapshot(build(small_site().root).output)


def test_unread_reviews_are_counted_in_the_summary(site):
    site.write({"reviews/ferry/c.md": "Een prachtige film met geweldige acteurs."})
    output = site.run("build").stdout
    assert "1 review got no verdict" in output


@pytest.mark.parametrize(("megabytes", "warnings"), [(800, 0), (950, 1)])
def test_a_site_near_the_limit_of_github_pages_gets_a_warning(megabytes, warnings):
    report = Report()
    check_size({"poster.png": (megabytes * 10**6, "")}, report)
    assert len(report.warnings) == warnings

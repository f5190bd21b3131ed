"""`sitegen deploy`, against bare repositories on the disk."""

import subprocess

import pytest
from click.testing import CliRunner

from sitegen.build import build
from sitegen.cli import main
from sitegen.errors import SiteError
from sitegen.publish.deploy import open_branch
from sitegen.render.bundle import Bundle

FILES = {
    "reviews/ferry/good.md": "The music is superb.",
    "reviews/ferry/draft.md": "---\ndraft: true\n---\nUnfinished zebra.",
    "reviews/lantern/bad.md": "The acting is awful.",
}


def git(folder, *arguments):
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    command = ["git", "-C", folder, *author, *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


class Remote:
    def __init__(self, path):
        self.path = path
        git(path.parent, "init", "--bare", path)

    def files(self, branch="gh-pages"):
        return set(git(self.path, "ls-tree", "-rz", "--name-only", branch).split("\0")[:-1])

    def read(self, path):
        return git(self.path, "show", f"gh-pages:{path}")

    def refs(self):
        return git(self.path, "for-each-ref")

    def subjects(self):
        return git(self.path, "log", "--format=%s", "gh-pages").splitlines()

    def history(self):
        """Every path and line that the branch's commits hold."""
        return git(self.path, "log", "--patch", "gh-pages")

    def add(self, files, branch="gh-pages", message="Other work"):
        """Commit as someone else would, and return the commit."""
        clone = self.path.with_name(f"clone-{len(list(self.path.parent.iterdir()))}")
        git(self.path.parent, "clone", self.path, clone)
        git(clone, "checkout", *([] if branch in self.refs() else ["--orphan"]), branch)
        for name, text in files.items():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            (clone / name).write_text(text)
        git(clone, "add", ".")
        git(clone, "commit", "-m", message)
        git(clone, "push", "origin", branch)
        return git(clone, "rev-parse", "HEAD").strip()


@pytest.fixture
def remote(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return Remote(tmp_path / "pages.git")


@pytest.fixture
def repository(site, remote):
    """A site with its reviews committed, and `remote` as its origin."""
    site.write(FILES)
    git(site.root, "init")
    git(site.root, "add", ".")
    git(site.root, "commit", "-m", "Private thoughts")
    git(site.root, "remote", "add", "origin", remote.path)
    return site


@pytest.fixture
def deploy(site, monkeypatch):
    monkeypatch.chdir(site.root)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["deploy", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def disguise(site, remote, url):
    """Make origin look like `url`, while git goes to the folder."""
    git(site.root, "remote", "set-url", "origin", url)
    git(site.root, "config", f"url.{remote.path}.insteadOf", url)


def test_only_the_built_site_leaves_the_machine(repository, remote, deploy):
    git(repository.root, "tag", "-a", "private", "-m", "A private tag")
    git(repository.root, "config", "push.followTags", "true")
    repository.write({"_site/notes.txt": "Left here by hand, zebra.", "staged.txt": "zebra"})
    git(repository.root, "add", "staged.txt")
    before = git(repository.root, "status", "--short", "--branch")

    deploy()

    assert {"index.html", "movies/ferry/index.html", ".nojekyll"} <= remote.files()
    assert len(remote.refs().splitlines()) == 1
    command = ["git", "-C", remote.path, "cat-file", "--batch-all-objects", "--batch"]
    objects = subprocess.run(command, check=True, capture_output=True).stdout
    assert b"superb" in objects
    assert not any(word in objects for word in (b"zebra", b"Private thoughts", b"draft.md"))
    assert git(repository.root, "status", "--short", "--branch") == before


def test_the_build_after_a_deploy_profiles_and_renders_nothing(repository, deploy, monkeypatch):
    build(repository.root)
    deploy("--base-url", "https://example.org/films/")
    monkeypatch.delattr(Bundle, "render")
    monkeypatch.delattr("sitegen.build.make_profile")
    assert build(repository.root).written == 0


def test_the_branch_follows_the_site_and_keeps_what_others_added(repository, remote, deploy):
    deploy()
    remote.add({"CNAME": "films.example.org", "talks/slides.txt": "Mine."})
    repository.write({"reviews/lantern/movie.toml": "draft = true"})

    assert "Built for https://films.example.org/" in deploy()

    assert "movies/lantern/index.html" not in remote.files()
    assert (remote.read("CNAME"), remote.read("talks/slides.txt")) == ("films.example.org", "Mine.")
    assert remote.subjects() == ["Publish the site", "Other work"]
    assert git(remote.path, "log", "-1", "--format=%an", "gh-pages~") == "Test\n"
    assert "movies/lantern" not in remote.history()
    before = remote.refs()
    assert "up to date" in deploy()
    assert remote.refs() == before


@pytest.mark.parametrize("theirs", [None, "before", "after"])
def test_a_withdrawn_review_leaves_the_history(repository, remote, deploy, theirs):
    repository.write({"reviews/ferry/regret.md": "The acting is superb, okapi."})
    first = remote.add({".gitkeep": ""}) if theirs == "before" else None
    deploy()
    if theirs == "after":
        remote.add({"notes.txt": "Mine."})
    assert "okapi" in remote.history()
    (repository.root / "reviews/ferry/regret.md").unlink()

    assert ("rebased" in deploy()) == (theirs == "after")

    assert "okapi" not in remote.history()
    assert remote.subjects() == ["Publish the site", *["Other work"] * bool(theirs)]
    assert not first or git(remote.path, "rev-parse", "gh-pages~").strip() == first


def test_the_commits_of_earlier_releases_are_replaced_even_with_no_change(
    repository, remote, deploy
):
    deploy()
    remote.add({"index.html": "okapi"}, message="Publish the site")
    remote.add(
        {"index.html": git(remote.path, "show", "gh-pages~:index.html")}, message="Publish the site"
    )
    assert "Removed earlier versions" in deploy()
    assert remote.subjects() == ["Publish the site"]


def test_other_commits_keep_their_hashes_while_the_site_only_grows(repository, remote, deploy):
    deploy()
    theirs = remote.add({"notes.txt": "Mine."})
    assert "up to date" in deploy()
    repository.write({"content/static/new.txt": "New."})
    deploy()
    assert git(remote.path, "rev-parse", "gh-pages~").strip() == theirs


def test_a_commit_that_cannot_be_kept_stops_the_deploy(repository, remote, deploy):
    deploy()
    theirs = remote.add({"index.html": "Mended by hand.", "notes.txt": "Mine."})
    repository.write({"reviews/lantern/movie.toml": "draft = true"})
    before = remote.refs()
    assert f"would discard the commit {theirs[:7]} (Other work)" in deploy(status=1)
    assert remote.refs() == before

    deploy("--new-history")
    assert (remote.subjects(), remote.read("notes.txt")) == (["Publish the site"], "Mine.")


def test_origin_is_used_only_if_its_repository_tracks_the_site(site, remote, deploy, monkeypatch):
    site.write({f"films/{path}": text for path, text in FILES.items()} | {"reviews/a/a.md": "A"})
    git(site.root, "init")
    git(site.root, "add", "reviews")
    git(site.root, "commit", "-m", "Another project")
    git(site.root, "remote", "add", "origin", remote.path)
    monkeypatch.chdir(site.root / "films")
    assert "does not track this site" in deploy(status=1)
    assert remote.refs() == ""

    git(site.root, "add", "films")
    git(site.root, "commit", "-m", "Add the site")
    assert deploy().startswith(f"Deploying to gh-pages of {remote.path}\n")
    assert "movies/ferry/index.html" in remote.files()


def test_a_file_too_large_for_github_is_refused(repository, remote, tmp_path):
    (tmp_path / "site").mkdir()
    with (tmp_path / "site/film.mp4").open("wb") as file:
        file.truncate(100_000_001)
    with (
        open_branch(repository.root, "origin", "gh-pages") as branch,
        pytest.raises(SiteError, match=r"film\.mp4: is larger than the 100 MB"),
    ):
        branch.push(tmp_path / "site", "")
    assert remote.refs() == ""


def test_a_branch_with_other_work_is_refused(repository, remote, deploy):
    remote.add({"index.html": "Made by hand."})
    git(repository.root, "push", "origin", "HEAD:refs/heads/main")
    before = remote.refs()
    assert "holds work that sitegen did not put there: index.html" in deploy(status=1)
    assert ": reviews/ferry/" in deploy("--branch", "main", status=1)
    assert remote.refs() == before


@pytest.mark.parametrize("theirs", ["a/page.html", "a", "a/page.html/inner"])
def test_a_file_that_someone_added_is_never_replaced(repository, remote, tmp_path, theirs):
    remote.add({".sitegen-manifest.json": "{}", theirs: "Mine."})
    (tmp_path / "site/a").mkdir(parents=True)
    (tmp_path / "site/a/page.html").write_text("Ours.")
    with (
        open_branch(repository.root, "origin", "gh-pages") as branch,
        pytest.raises(SiteError, match=f"needs the place of {theirs},"),
    ):
        branch.push(tmp_path / "site", "")


@pytest.mark.parametrize("earlier", [set(), {".gitkeep"}])
def test_a_commit_that_arrives_during_the_build_is_not_lost(repository, remote, tmp_path, earlier):
    (tmp_path / "site").mkdir()
    if earlier:
        remote.add(dict.fromkeys(earlier, ""))
    with open_branch(repository.root, "origin", "gh-pages") as branch:
        remote.add({"late.txt": "Mine."})
        with pytest.raises(SiteError, match="deploy again"):
            branch.push(tmp_path / "site", "")
    assert remote.files() == {"late.txt", *earlier}


def test_a_folder_outside_git_deploys_to_a_new_repository(site, remote, deploy):
    site.write(FILES | {"content/CNAME": "films.example.org\r\n"})
    remote.add({"CNAME": "old.example.org"})
    assert "no git remote called 'origin'" in deploy(status=1)

    deploy("--remote", remote.path)

    assert remote.read("CNAME").strip() == "films.example.org"
    assert "https://films.example.org/movies/ferry/" in remote.read("sitemap.xml")
    assert not (site.root / ".git").exists()


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("git@github.com:Ann/Films.git", "https://ann.github.io/Films/"),
        ("https://x:secret@github.com/ann/my.films/", "https://ann.github.io/my.films/"),
        ("ssh://git@ssh.github.com:443/Ann/ann.github.io.git", "https://ann.github.io/"),
        ("https://example.org/github.com/ann/films", ""),
    ],
)
def test_the_address_comes_from_a_github_remote(repository, remote, url, address):
    disguise(repository, remote, url)
    with open_branch(repository.root, "origin", "gh-pages") as branch:
        assert branch.pages_url == address


def test_the_site_is_built_for_its_address_and_no_password_is_shown(repository, remote, deploy):
    disguise(repository, remote, "https://x:secret@github.com/ann/films.git")
    output = deploy()
    assert "Settings > Pages" in output
    assert "secret" not in output
    assert 'href="/films/' in remote.read("404.html")

    repository.write({"sitegen.toml": 'base_url = "https://example.org/cinema"'})
    remote.add({"CNAME": "films.example.org"})
    assert "but CNAME names films.example.org" in deploy()
    assert 'href="/cinema/' in remote.read("404.html")


def test_nothing_is_pushed_by_a_dry_run_or_after_an_error(repository, remote, deploy):
    assert "Would change" in deploy("--dry-run")
    assert "cannot name a branch" in deploy("--branch", "a..b", status=1)
    assert "Check the name or address" in deploy("--remote", f"file://{remote.path}x", status=1)
    repository.write({"reviews/ferry/movie.toml": "year = soon"})
    assert "movie.toml:1" in deploy(status=1)
    assert remote.refs() == ""

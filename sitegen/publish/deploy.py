"""Push a built site to a git branch, without its source files or its earlier versions."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.publish.git import Blob, Files, Git, without_credentials
from sitegen.publish.history import CNAME, MESSAGE, built_paths, parent_for
from sitegen.publish.safety import MANIFEST
from sitegen.publish.trees import folders_of

FILE_LIMIT = 100_000_000  # bytes; GitHub rejects a push with a larger file
_NO_JEKYLL = ".nojekyll"  # Without it, GitHub Pages runs the branch through Jekyll.
_PLACEHOLDERS = {CNAME, _NO_JEKYLL, ".gitkeep"}  # A branch with only these counts as empty.
_NAME_A_REMOTE = "Give the URL of the repository to publish in with --remote"
_ON_GITHUB = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/])"
    r"(?P<owner>[\w-]+)/(?P<name>[\w.-]+?)(?:\.git)?/?",
    re.I,
)


class Pushed(NamedTuple):
    """What `sitegen deploy` changed on the remote git branch."""

    files: int
    replaced_history: bool  # Earlier versions of the site were removed.
    rebased_others: bool  # Other people's commits were copied, and have new hashes.


class Branch:
    """The remote git branch to which the site is published.

    The branch must be new or empty, or contain a site that sitegen built.
    """

    def __init__(self, git: Git, url: str, name: str) -> None:
        self.label = f"{name} of {without_credentials(url)}"
        self._git, self._url, self._ref = git, url, f"refs/heads/{name}"
        if not git.ask("check-ref-format", "--normalize", self._ref):
            raise SiteError(Problem("", f"'{name}' cannot name a branch", "Try gh-pages"))
        self._tip = self._fetch()
        self._files = git.files_of(self._tip) if self._tip else {}
        ours = built_paths(git, self._files)
        self._foreign = self._files.keys() - ours  # the files that other people added
        self.is_new = not ours
        if self.is_new and (others := self._foreign - _PLACEHOLDERS):
            cause = f"{self.label} holds work that sitegen did not put there: {min(others)}"
            raise SiteError(Problem("", cause, "Choose another --branch"))

    @property
    def domain(self) -> str:
        """The custom domain in the branch's CNAME file, or "" if it has none."""
        return domain_in(self._git.read(self._files[CNAME])) if CNAME in self._files else ""

    @property
    def pages_url(self) -> str:
        """Where GitHub Pages serves this repository by default. Empty for any other host."""
        if not (repository := _ON_GITHUB.fullmatch(self._url)):
            return ""
        host, name = f"{repository['owner'].lower()}.github.io", repository["name"]
        return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"

    def push(
        self, site: Path, domain: str, dry_run: bool = False, new_history: bool = False
    ) -> Pushed:
        """Push the folder `site` to the branch as one commit that replaces sitegen's earlier ones.

        With `new_history`, other people's commits are dropped too. The files that those people
        added always stay on the branch.
        """
        built = self._store(site)
        self._check_room_for(built)
        files = {path: self._files[path] for path in self._foreign} | built
        files.setdefault(_NO_JEKYLL, self._git.store_text(""))
        if domain != self.domain:
            files[CNAME] = self._git.store_text(f"{domain}\n")
        changed = {path for path, _ in files.items() ^ self._files.items()} - {MANIFEST}

        history = self._git.history(self._tip) if self._tip else []
        parent = None if new_history else parent_for(self._git, history, files)
        if not changed and parent in (self._tip, next(iter(history[-1].parents), None)):
            return Pushed(0, replaced_history=False, rebased_others=False)
        if not dry_run:
            # With the lease, git refuses if the branch has moved since we fetched it.
            lease = f"--force-with-lease={self._ref}:{self._tip or ''}"
            options = "--quiet", "--no-follow-tags", "--recurse-submodules=no", lease
            refspec = f"{self._git.commit(files, parent, MESSAGE)}:{self._ref}"
            fix = "Nothing was published. Check that you may force a push there, and deploy again"
            self._git.run("push", *options, "--", self._url, refspec, fix=fix)
        is_copy = parent not in (None, *(commit.hash for commit in history))
        return Pushed(len(changed), replaced_history=parent != self._tip, rebased_others=is_copy)

    def _fetch(self) -> str | None:
        """Download the branch and return its newest commit, or None if it does not exist."""
        fix = "Check the name or address in --remote, and that you may read it"
        listed = self._git.run("ls-remote", "--", self._url, self._ref, fix=fix).splitlines()
        tips = {ref: commit for commit, _, ref in (line.partition("\t") for line in listed)}
        if self._ref in tips:
            options = "--quiet", "--no-tags", "--recurse-submodules=no"
            self._git.run("fetch", *options, "--", self._url, self._ref, fix=fix)
        return tips.get(self._ref)

    def _check_room_for(self, built: Files) -> None:
        """Raise SiteError if the site would overwrite a file that someone added to the branch."""
        folders = folders_of(built)
        for path in sorted(self._foreign - {CNAME}):
            differs = path in built and built[path] != self._files[path]
            if differs or path in folders or built.keys() & folders_of([path]):
                cause = f"the site needs the place of {path}, which someone added to {self.label}"
                raise SiteError(Problem("", cause, "Remove it there, or choose another --branch"))

    def _store(self, site: Path) -> dict[str, Blob]:
        """Add the site's files to git's objects, unless one is too large for GitHub."""
        files = {f.relative_to(site).as_posix(): f for f in site.rglob("*") if f.is_file()}
        cause = f"is larger than the {FILE_LIMIT // 10**6} MB that GitHub allows for a file"
        fix = "Make it smaller, or keep it somewhere else and link to it"
        if large := [path for path, file in files.items() if file.stat().st_size > FILE_LIMIT]:
            raise SiteError(*(Problem(path, cause, fix) for path in sorted(large)))
        return dict(zip(files, self._git.store_files(list(files.values())), strict=True))


@contextmanager
def open_branch(root: Path, remote: str, name: str) -> Iterator[Branch]:
    """Fetch the git branch to publish in. `remote` is a URL, a path or a git remote's name."""
    if not shutil.which("git"):
        raise SiteError(Problem("", "deploying needs git", "Install it"))
    with TemporaryDirectory(prefix="sitegen-") as scratch:
        git = Git(root, Path(scratch, "index"))
        url = git.ask("config", f"remote.{remote}.pushurl")
        url = url or git.ask("config", f"remote.{remote}.url")
        is_tracked = _tracks_site(git)
        if url and remote == "origin" and not is_tracked:
            cause = (
                f"origin ({without_credentials(url)}) belongs to the repository in "
                f"{git.ask('rev-parse', '--show-toplevel')}, which does not track this site"
            )
            raise SiteError(Problem("", cause, _NAME_A_REMOTE))
        # Git runs in the site's repository where it can, to use its credentials and settings.
        if not (url or is_tracked):
            git = Git(Path(scratch), Path(scratch, "index"))
            git.run("init", "--quiet")
        yield Branch(git, url or _location(root, remote), name)


def domain_in(cname: str) -> str:
    """Return the domain that the text of a CNAME file names."""
    return next(iter(cname.split()), "")


def _tracks_site(git: Git) -> bool:
    """Return whether the site is the top folder of a repository, or is committed in one."""
    is_top = git.ask("rev-parse", "--is-inside-work-tree", "--show-prefix").strip() == "true"
    return is_top or bool(git.ask("ls-tree", "HEAD", "--", "reviews", "sitegen.toml"))


def _location(root: Path, remote: str) -> str:
    """Return the URL or absolute path for a `--remote` that is not the name of a git remote."""
    if ":" in remote:
        return remote
    if remote and (root / remote).is_dir():
        return str((root / remote).resolve())
    raise SiteError(Problem("", f"there is no git remote called '{remote}' here", _NAME_A_REMOTE))

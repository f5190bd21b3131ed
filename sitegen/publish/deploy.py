"""Push a built site to a branch, with nothing of its sources or their history."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.publish.safety import MANIFEST
from sitegen.publish.trees import folders_of

CNAME = "CNAME"
_NO_JEKYLL = ".nojekyll"  # Without it, GitHub Pages runs the branch through Jekyll.
_PLACEHOLDERS = {CNAME, _NO_JEKYLL, ".gitkeep"}  # A branch with only these is as good as empty.
_ON_GITHUB = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/])"
    r"(?P<owner>[\w-]+)/(?P<name>[\w.-]+?)(?:\.git)?/?",
    re.I,
)
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


class Blob(NamedTuple):
    """A file in a git tree."""

    mode: str
    hash: str


class Git:
    """Runs git on objects alone: no checkout, staged change or local branch is touched."""

    def __init__(self, folder: Path, index: Path) -> None:
        self._folder = folder
        self._environment = os.environ | {"GIT_INDEX_FILE": str(index)}

    def run(self, *arguments: str, stdin: str = "", fix: str = "") -> str:
        done = subprocess.run(
            ["git", *arguments],
            cwd=self._folder,
            env=self._environment,
            input=os.fsencode(stdin),
            capture_output=True,
        )
        if done.returncode:
            lines = done.stderr.decode(errors="replace").splitlines()
            said = " ".join(line.strip() for line in lines if not line.startswith("hint:"))
            raise SiteError(Problem("", f"git failed: {_CREDENTIALS.sub('', said)}", fix))
        return os.fsdecode(done.stdout).removesuffix("\n")

    def ask(self, *arguments: str) -> str:
        """Return git's answer, or nothing if it has none."""
        try:
            return self.run(*arguments)
        except SiteError:
            return ""


class Branch:
    """A branch of a remote repository that is new, empty, or holds a site that we built."""

    def __init__(self, git: Git, url: str, name: str) -> None:
        self.label = f"{name} of {_CREDENTIALS.sub('', url)}"
        self._git, self._url, self._ref = git, url, f"refs/heads/{name}"
        if not git.ask("check-ref-format", "--normalize", self._ref):
            raise SiteError(Problem("", f"'{name}' cannot name a branch", "Try gh-pages"))
        self._tip = self._fetch()
        self._files = self._list() if self._tip else {}
        self._foreign = self._files.keys() - self._ours()
        self.is_new = MANIFEST not in self._files

    @property
    def domain(self) -> str:
        """The custom domain that the branch's CNAME names, if it has one."""
        return domain_in(self._read(CNAME)) if CNAME in self._files else ""

    @property
    def pages_url(self) -> str:
        """Where GitHub Pages serves this repository by default. Empty for any other host."""
        if not (repository := _ON_GITHUB.fullmatch(self._url)):
            return ""
        host, name = f"{repository['owner'].lower()}.github.io", repository["name"]
        return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"

    def push(self, site: Path, domain: str, dry_run: bool = False) -> int:
        """Make our part of the branch equal to `site`. Returns how many files changed."""
        built = self._store(site)
        files = {path: self._files[path] for path in self._foreign} | built
        self._check_room_for(built)
        files.setdefault(_NO_JEKYLL, self._store_text(""))
        if domain != self.domain:
            files[CNAME] = self._store_text(f"{domain}\n")
        changed = {path for path, _ in files.items() ^ self._files.items()}
        if changed and not dry_run:
            # Never forced: if the branch has moved since we looked, git refuses.
            options = "--quiet", "--no-follow-tags", "--recurse-submodules=no"
            refspec = f"{self._commit(files)}:{self._ref}"
            fix = "Nothing was published. Check that you may push there, and deploy again"
            self._git.run("push", *options, "--", self._url, refspec, fix=fix)
        return len(changed - {MANIFEST})

    def _fetch(self) -> str | None:
        fix = "Check the name or address in --remote, and that you may read it"
        listed = self._git.run("ls-remote", "--", self._url, self._ref, fix=fix).splitlines()
        tips = {ref: commit for commit, _, ref in (line.partition("\t") for line in listed)}
        if self._ref in tips:
            options = "--quiet", "--no-tags", "--recurse-submodules=no"
            self._git.run("fetch", *options, "--", self._url, self._ref, fix=fix)
        return tips.get(self._ref)

    def _list(self) -> dict[str, Blob]:
        files = {}
        listing = self._git.run("ls-tree", "-r", "-z", "--full-tree", str(self._tip))
        for line in listing.split("\0")[:-1]:
            about, _, path = line.partition("\t")
            mode, _, name = about.split()
            files[path] = Blob(mode, name)
        return files

    def _read(self, path: str) -> str:
        return self._git.run("cat-file", "blob", self._files[path].hash)

    def _ours(self) -> set[str]:
        """The files that we may replace. Refuses a branch that holds something else."""
        try:
            return {MANIFEST, *json.loads(self._read(MANIFEST))} - {CNAME}
        except (KeyError, TypeError, ValueError):
            if others := self._files.keys() - _PLACEHOLDERS:
                cause = f"{self.label} holds work that sitegen did not put there: {min(others)}"
                raise SiteError(Problem("", cause, "Choose another --branch")) from None
            return set()

    def _check_room_for(self, built: dict[str, Blob]) -> None:
        folders = folders_of(built)
        for path in sorted(self._foreign - {CNAME}):
            differs = path in built and built[path] != self._files[path]
            if differs or path in folders or built.keys() & folders_of([path]):
                cause = f"the site needs the place of {path}, which someone added to {self.label}"
                raise SiteError(Problem("", cause, "Remove it there, or choose another --branch"))

    def _store(self, site: Path) -> dict[str, Blob]:
        files = [file for file in site.rglob("*") if file.is_file()]
        quoted = "".join(f"{json.dumps(str(file), ensure_ascii=False)}\n" for file in files)
        hashes = self._git.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=quoted)
        return {
            file.relative_to(site).as_posix(): Blob("100644", name)
            for file, name in zip(files, hashes.split(), strict=True)
        }

    def _store_text(self, text: str) -> Blob:
        return Blob("100644", self._git.run("hash-object", "-w", "--stdin", stdin=text))

    def _commit(self, files: dict[str, Blob]) -> str:
        entries = "".join(f"{blob.mode} {blob.hash}\t{path}\0" for path, blob in files.items())
        self._git.run("update-index", "-z", "--index-info", stdin=entries)
        tree = self._git.run("write-tree")
        parent = ("-p", self._tip) if self._tip else ()
        known = self._git.ask("config", "user.name") and self._git.ask("config", "user.email")
        author = () if known else ("-c", "user.name=sitegen", "-c", "user.email=sitegen@invalid")
        return self._git.run(*author, "commit-tree", *parent, "-m", "Publish the site", tree)


@contextmanager
def open_branch(root: Path, remote: str, name: str) -> Iterator[Branch]:
    """Open a branch of `remote`: a URL, a path, or a name that the site's repository knows."""
    if not shutil.which("git"):
        raise SiteError(Problem("", "deploying needs git", "Install it"))
    with TemporaryDirectory(prefix="sitegen-") as scratch:
        # In the site's own repository, its remotes and credentials apply.
        git = Git(root, Path(scratch, "index"))
        url = git.ask("config", f"remote.{remote}.pushurl")
        url = url or git.ask("config", f"remote.{remote}.url") or _location(root, remote)
        if not git.ask("rev-parse", "--git-dir"):
            git = Git(Path(scratch), Path(scratch, "index"))
            git.run("init", "--quiet")
        yield Branch(git, url, name)


def domain_in(cname: str) -> str:
    """The domain that a CNAME file names."""
    return next(iter(cname.split()), "")


def _location(root: Path, remote: str) -> str:
    if ":" in remote:
        return remote
    if remote and (root / remote).is_dir():
        return str((root / remote).resolve())
    fix = "Give the URL of the repository to publish in with --remote"
    raise SiteError(Problem("", f"there is no git remote called '{remote}' here", fix))

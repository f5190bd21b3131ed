"""Read and write git objects, without touching any checkout, staged change or local branch."""

import json
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sitegen.errors import Problem, SiteError

_FILE_MODE = "100644"


class Blob(NamedTuple):
    """A file in a git tree."""

    mode: str
    hash: str


class Commit(NamedTuple):
    hash: str
    parents: list[str]
    people: list[str]  # its "author" and "committer" lines, with their dates
    message: str


Files = Mapping[str, Blob]  # by path


class Git:
    """Runs git commands in a folder, with its own index file so the user's index is unchanged."""

    def __init__(self, folder: Path, index: Path) -> None:
        self._folder = folder
        self._environment = os.environ | {"GIT_INDEX_FILE": str(index)}

    def run(self, *arguments: str, stdin: str = "", fix: str = "") -> str:
        """Run git and return its output. If it fails, raise SiteError with the advice in `fix`."""
        done = subprocess.run(
            ["git", *arguments],
            cwd=self._folder,
            env=self._environment,
            input=stdin.encode(errors="surrogateescape"),
            capture_output=True,
        )
        if done.returncode:
            lines = done.stderr.decode(errors="replace").splitlines()
            said = " ".join(line.strip() for line in lines if not line.startswith("hint:"))
            raise SiteError(Problem("", f"git failed: {without_credentials(said)}", fix))
        return done.stdout.decode(errors="surrogateescape").removesuffix("\n")

    def ask(self, *arguments: str) -> str:
        """Run git and return its output, or "" if it fails."""
        try:
            return self.run(*arguments)
        except SiteError:
            return ""

    def history(self, tip: str) -> list[Commit]:
        """Return a commit and all its ancestors, the oldest first."""
        commits = []
        for name in self.run("rev-list", "--topo-order", "--reverse", tip).split():
            header, _, message = self.run("cat-file", "commit", name).partition("\n\n")
            people = re.findall("^(?:author|committer|encoding) .*", header, re.M)
            commits.append(Commit(name, re.findall("^parent (.*)", header, re.M), people, message))
        return commits

    def files_of(self, commit: str) -> dict[str, Blob]:
        files = {}
        for line in self.run("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")[:-1]:
            about, _, path = line.partition("\t")
            mode, _, name = about.split()
            files[path] = Blob(mode, name)
        return files

    def read(self, blob: Blob) -> str:
        return self.run("cat-file", "blob", blob.hash)

    def store_files(self, files: Sequence[Path]) -> list[Blob]:
        quoted = "".join(f"{json.dumps(str(file), ensure_ascii=False)}\n" for file in files)
        hashes = self.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=quoted)
        return [Blob(_FILE_MODE, name) for name in hashes.split()]

    def store_text(self, text: str) -> Blob:
        return Blob(_FILE_MODE, self.run("hash-object", "-w", "--stdin", stdin=text))

    def commit(self, files: Files, parent: str | None, message: str) -> str:
        """Make a commit by the user, or by "sitegen" if git does not know who the user is."""
        is_known = self.ask("config", "user.name") and self.ask("config", "user.email")
        author = () if is_known else ("-c", "user.name=sitegen", "-c", "user.email=sitegen@invalid")
        parents = ("-p", parent) if parent else ()
        return self.run(*author, "commit-tree", *parents, "-m", message, self._tree(files))

    def copy_commit(self, commit: Commit, files: Files, parent: str | None) -> str:
        """Copy a git commit's author, dates and message onto other files and another parent."""
        parents = [f"parent {parent}"] if parent else []
        lines = [f"tree {self._tree(files)}", *parents, *commit.people, "", commit.message, ""]
        return self.run("hash-object", "-w", "-t", "commit", "--stdin", stdin="\n".join(lines))

    def _tree(self, files: Files) -> str:
        entries = "".join(f"{blob.mode} {blob.hash}\t{path}\0" for path, blob in files.items())
        self.run("read-tree", "--empty")
        self.run("update-index", "-z", "--index-info", stdin=entries)
        return self.run("write-tree")


def without_credentials(text: str) -> str:
    """Remove the user name and password from each URL in a text."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)

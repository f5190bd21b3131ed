"""What a watcher keeps between builds, so that a save reads only what it changed."""

from pathlib import Path

from sitegen.cache.summary import Summary
from sitegen.sources import load_folder, read_file
from sitegen.support.digests import digest


class Memory:
    def __init__(self, root: Path) -> None:
        self.summaries: dict[str, Summary] = {}  # of the last build, by key
        self._root = root
        self._folders: dict[str, tuple[str, int]] = {}
        self._files: dict[str, str] = {}

    def folder_digest(self, name: str) -> tuple[str, int]:
        """The digest of a movie's folder, and the size of its reviews."""
        if name not in self._folders:
            folder = load_folder(self._root, name)
            self._folders[name] = folder.digest, sum(map(len, folder.files.values()))
        return self._folders[name]

    def file_digest(self, path: str) -> str:
        if path not in self._files:
            self._files[path] = digest(read_file(self._root, path))
        return self._files[path]

    def forget(self, path: str) -> None:
        """Take note that something changed at or under a path of the site."""
        self._files = {k: v for k, v in self._files.items() if not k.startswith(path)}
        match path.split("/"):
            case ["reviews", name, *_]:
                self._folders.pop(name, None)
            case ["reviews" | ""]:
                self._folders.clear()

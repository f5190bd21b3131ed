"""Download the public datasets into the user's cache folder, and find them there."""

import os
import zipfile
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources.abc import Traversable
from math import ceil
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from sitegen.datasets.downloads import DOWNLOADS
from sitegen.errors import Problem, SiteError
from sitegen.support.digests import digest, key_of
from sitegen.support.progress import track
from sitegen.support.resources import DATA

CHECKSUMS = DATA / "datasets.sha256"  # Files that it does not list are checked by their records.
CHUNK = 1 << 18
TIMEOUT = 30  # seconds without data


class NotOfferedError(SiteError):
    """The server or folder can be reached, but it does not have the file."""


def datasets_folder() -> Path:
    if chosen := os.environ.get("SITEGEN_DATASETS"):
        return Path(chosen).expanduser().absolute()
    return user_cache_path("sitegen") / "datasets"


def find(name: str) -> Traversable:
    """Return the first file of a downloaded dataset, or the folder if it is an NLTK corpus."""
    if found := _locate(name):
        return found
    raise SiteError(Problem("", f"{DOWNLOADS[name].title} has not been fetched", advice([name])))


def missing(names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if not _locate(name)]


def advice(names: Iterable[str]) -> str:
    """Return a sentence that tells the user how to download these datasets."""
    return f"Run `sitegen datasets fetch {' '.join(names)}`"


def fingerprint(name: str) -> str:
    """Return a hash of a downloaded dataset's files, for use in a cache key.

    Return just `name` if the dataset is an NLTK corpus, or is not in the datasets folder.
    """
    if not _in_our_folder(name) or _is_nltk_corpus(name):
        return name
    files = (datasets_folder() / file for file in DOWNLOADS[name].files)
    return key_of([digest(file.read_bytes()) for file in files])


def check_undamaged(names: Iterable[str]) -> None:
    """Raise SiteError if any of these downloads is damaged, such as a copy that is cut short."""
    folder = datasets_folder()
    problems = [
        Problem(str(folder), f"the copy of {name} is damaged: {fault}", advice([name]))
        for name in dict.fromkeys(names)
        if _in_our_folder(name) and (fault := _fault(name, folder))
    ]
    if problems:
        raise SiteError(*problems)


def fetch(name: str, mirror: str | None = None) -> bool:
    """Download a dataset and return True, or return False if a good copy is already here.

    The files are moved into the datasets folder only after they have all been checked.
    """
    download, folder = DOWNLOADS[name], datasets_folder()
    is_damaged = _in_our_folder(name) and _fault(name, folder)
    if _locate(name) and not is_damaged:
        return False
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetching-", dir=folder) as temporary:
        staging = Path(temporary)
        for file, public in download.files.items():
            if not (address := _mirror_address(mirror, file) if mirror else public):
                fix = "Take it --from a folder or mirror that has it"
                raise NotOfferedError(Problem(file, "has no public address", fix))
            _copy(address, staging / file)
        if fault := _fault(name, staging):
            fix = "Nothing was kept. Try again, or take it --from another folder or mirror"
            cause = f"the copy of {name} is cut short or damaged: {fault}"
            raise SiteError(Problem(", ".join(download.files), cause, fix))
        for file in download.files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (staging / file).replace(folder / file)
    return True


def is_address(mirror: str) -> bool:
    return mirror.lower().startswith(("http://", "https://"))


def _mirror_address(mirror: str, file: str) -> str:
    if is_address(mirror):
        return f"{mirror.rstrip('/')}/{file}"
    return Path(mirror, file).resolve().as_uri()


def _copy(address: str, target: Path) -> None:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with urlopen(address, timeout=TIMEOUT) as response, target.open("wb") as file:
            total = ceil(int(response.headers.get("Content-Length", 0)) / CHUNK)
            file.writelines(track(iter(lambda: response.read(CHUNK), b""), target.name, total))
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if type(error) is URLError else error
        fix = "Try again, or take it --from another folder or mirror"
        if isinstance(reason, FileNotFoundError):
            raise NotOfferedError(Problem(reason.filename, "no such file", fix)) from None
        absent = isinstance(error, HTTPError) and error.code == 404
        problem = Problem(address, f"could not be fetched: {reason}", fix)
        raise (NotOfferedError if absent else SiteError)(problem) from None


def _fault(name: str, folder: Path) -> str | None:
    """Check a dataset's checksums and number of records. Return what is wrong, or None."""
    download = DOWNLOADS[name]
    for expected, file in map(str.split, CHECKSUMS.read_text("utf-8").splitlines()):
        if file in download.files and sha256((folder / file).read_bytes()).hexdigest() != expected:
            return f"the checksum of {file} is wrong"
    try:
        records = len(download.read(folder))
    except Exception as error:  # Each archive format and parser fails in its own way.
        return f"it cannot be read ({error})".replace(str(folder), "")
    if records != download.records:
        return f"it holds {records:,} records, not {download.records:,}"
    return None


def _in_our_folder(name: str) -> bool:
    return all((datasets_folder() / file).is_file() for file in DOWNLOADS[name].files)


def _first_file(name: str) -> PurePosixPath:
    return PurePosixPath(next(iter(DOWNLOADS[name].files)))


def _is_nltk_corpus(name: str) -> bool:
    return _first_file(name).parent.name == "corpora"


def _locate(name: str) -> Traversable | None:
    first = _first_file(name)
    if not _is_nltk_corpus(name):
        return datasets_folder() / first if _in_our_folder(name) else None
    installed = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    for root in (datasets_folder(), *map(Path, installed), Path.home() / "nltk_data"):
        if zipfile.is_zipfile(root / first):
            return zipfile.Path(root / first, f"{first.stem}/")
        if (root / first).with_suffix("").is_dir():
            return (root / first).with_suffix("")
    return None

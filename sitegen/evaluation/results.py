"""The results file: a site's own if it has one, or else the one that ships with the package."""

from pathlib import Path

from sitegen.resources import DATA
from sitegen.sources import read_file

RESULTS_FILE = "results.json"


def read_results(root: Path) -> bytes:
    if (root / RESULTS_FILE).exists():
        return read_file(root, RESULTS_FILE)
    return (DATA / RESULTS_FILE).read_bytes()

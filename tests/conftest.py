import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SMALL_SITE = {
    "reviews/ferry/movie.toml": 'title = "Night Ferry"\nyear = 2019\n',
    "reviews/ferry/a.md": "---\nrating: 9/10\n---\nSuperb acting, and the music is lovely.\n",
    "reviews/ferry/b.txt": "The plot is dull.\n",
    "reviews/orchard/a.md": "---\nrating: 2/10\n---\nAn awful script.\n",
    "content/about.md": "# About\n\nWho we are.\n",
}


def _folder_from(variable, what):
    folder = os.environ.get(variable)
    if not folder or not Path(folder).is_dir():
        pytest.skip(f"set {variable} to a folder with {what}")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def datasets():
    """The public datasets, under their download names."""
    return _folder_from("SITEGEN_TEST_DATASETS", "the public datasets")


@pytest.fixture(scope="session")
def nltk_data():
    return _folder_from("NLTK_DATA", "NLTK's tagger and corpora")


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(request):
    executable = shutil.which("chromium") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("needs chromium or google-chrome on PATH")
    return request.getfixturevalue("playwright").chromium.launch(executable_path=executable)


class Site:
    """A site's folder, and the real command run in it."""

    def __init__(self, root):
        self.root = root
        self.output = root / "_site"

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def run(self, *arguments, status=0, env=None):
        result = subprocess.run(
            [sys.executable, "-m", "sitegen", *map(str, arguments)],
            cwd=self.root,
            env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == status, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        return result


@pytest.fixture(scope="session")
def new_site(tmp_path_factory):
    return lambda: Site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="session")
def small_site(new_site):
    return lambda: new_site().write(SMALL_SITE)


@pytest.fixture(scope="session")
def snapshot():
    """Every file under a folder, by path."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }

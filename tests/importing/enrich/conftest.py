import io
import tomllib

import pytest
from click.testing import CliRunner
from PIL import Image

from sitegen.cli import main


@pytest.fixture
def enrich(site, monkeypatch):
    """Run the command in this process, and return what it printed."""
    monkeypatch.chdir(site.root)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["enrich", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def films(site):
    """Write the movie.toml of each folder named, or only a review for None."""

    def write(folders):
        for folder, text in folders.items():
            site.write({f"reviews/{folder}/review.md": "The music is superb."})
            if text is not None:
                site.write({f"reviews/{folder}/movie.toml": text})

    return write


@pytest.fixture
def facts(site):
    """Read a folder's movie.toml, which is empty if it is absent."""

    def read(folder):
        file = site.root / "reviews" / folder / "movie.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.exists() else {}

    return read


@pytest.fixture(scope="session")
def picture():
    def draw(colour):
        Image.new("RGB", (20, 30), colour).save(data := io.BytesIO(), "JPEG")
        return data.getvalue()

    return draw

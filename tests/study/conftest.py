import pytest
from click.testing import CliRunner

from sitegen.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty datasets folder, on a machine with no NLTK data."""
    monkeypatch.setenv("SITEGEN_DATASETS", str(tmp_path / "datasets"))
    for variable in ("NLTK_DATA", "HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path / "datasets"


@pytest.fixture
def run(site, folder, monkeypatch):
    """Run a command in the site, in this process, and give all that it printed."""
    monkeypatch.chdir(site.root)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run

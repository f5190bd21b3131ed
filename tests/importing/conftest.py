from pathlib import Path

import pytest

from tests.sources.curator import curator, new_curator  # noqa: F401


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"

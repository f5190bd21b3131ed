"""A pytest plugin that runs the suite in two passes, and each test in only one of them.

The first pass has a bare environment, where tests may skip. The second has everything.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--first-pass", help="List the tests that passed in this file.")
    parser.addoption(
        "--second-pass", help="Run the tests that this file lacks, and fail on a skip."
    )


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if record := config.getoption("--second-pass"):
        passed = set(Path(record).read_text(encoding="utf-8").splitlines())
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in passed])
        items[:] = [item for item in items if item.nodeid not in passed]


def pytest_sessionfinish(session: pytest.Session) -> None:
    config = session.config
    if hasattr(config, "workerinput"):  # A worker of pytest-xdist sees only its own share.
        return
    reports = config.pluginmanager.get_plugin("terminalreporter").stats
    if record := config.getoption("--first-pass"):
        passed = [report.nodeid for report in reports.get("passed", [])]
        Path(record).write_text("\n".join(passed), encoding="utf-8")
    if config.getoption("--second-pass") and reports.get("skipped"):
        print("\nNo test may skip in the second pass.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

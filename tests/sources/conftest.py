from tests.sources.curator import curator, new_curator  # noqa: F401

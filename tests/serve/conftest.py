import pytest

from tests.serve.running import Preview


@pytest.fixture
def run_preview():
    started = []

    def run(site, *options, port=0):
        started.append(Preview(site, *options, port=port))
        started[-1].wait_until_ready()
        return started[-1]

    yield run
    for preview in started:
        preview.stop()


@pytest.fixture
def new_page(browser):
    """Opens a page in a window of its own, and fails the test on any error in its scripts."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect

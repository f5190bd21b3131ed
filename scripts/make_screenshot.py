"""Remake docs/screenshot.png from the sample site. Needs the test extra, and chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from sitegen.build import build

ROOT = Path(__file__).resolve().parents[1]
PAGE = "movies/the-hollow-choir/index.html"
WIDTH = 1200


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        output = build(ROOT, Path(folder, "site")).output
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto((output / PAGE).as_uri())
        page.wait_for_selector(".columns.drawn")
        height = page.locator(".chapter").first.evaluate("next => next.offsetTop - 20")
        page.set_viewport_size({"width": WIDTH, "height": height})
        page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()

"""Remake docs/screenshot.png from the sample site. Needs the test extra, and chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from sitegen.build import build

ROOT = Path(__file__).resolve().parents[1]
PAGE = "movies/neon-monsoon/index.html"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        output = build(ROOT, Path(folder, "site")).output
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 1100})
        page.goto((output / PAGE).as_uri())
        page.wait_for_selector(".columns.drawn")
        page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()

"""Remake docs/screenshot.png: a film of the sample site, on a desktop and on a phone in the dark.

    python scripts/make_screenshot.py

It needs the test extra, and chromium on PATH.
"""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from sitegen.build import build

ROOT = Path(__file__).resolve().parents[1]
PAGE = "movies/the-hollow-choir/index.html"
DESKTOP, PHONE, GAP, HEIGHT = 1100, 390, 24, 1020  # pixels


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        url = (build(ROOT, Path(folder, "site")).output / PAGE).as_uri()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        desktop = browser.new_page(viewport={"width": DESKTOP, "height": HEIGHT})
        phone = browser.new_page(viewport={"width": PHONE, "height": HEIGHT}, color_scheme="dark")
        # The plain charts look the same as plotly's, and are there at once.
        desktop.route("**/plotly.min.js", lambda route: route.abort())
        desktop.goto(url)
        phone.goto(url)
        phone.locator("summary:visible", has_text="Music").dispatch_event("click")
        phone.locator(".foremost").evaluate("bars => bars.scrollIntoView()")

        picture = Image.new("RGBA", (DESKTOP + GAP + PHONE, HEIGHT))
        for page, left in ((desktop, 0), (phone, DESKTOP + GAP)):
            picture.paste(Image.open(BytesIO(page.screenshot())), (left, 0))
    picture.save(ROOT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()

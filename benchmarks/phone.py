"""How long a film's page blocks a phone's main thread, beside the same page once plotly is loaded.

    python benchmarks/phone.py

The page is that of aclImdb's most reviewed film, in Chromium at 390 px with the CPU throttled four
times. A task blocks for as long as it runs past 50 ms, as in Lighthouse. Every task from the
navigation on is counted, and not only those after the first paint.
"""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from harness import by_film, cold_build, lay_out
from playwright.sync_api import Browser, sync_playwright

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import read_imdb

THROTTLE = 4
LONG_TASK = 50  # ms
RUNS = 5


def tasks(browser: Browser, url: str, explore: bool) -> list[float]:
    """The CPU time of each task on the page's main thread, in ms. Other programs add none."""
    phone = browser.new_context(
        viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
    )
    phone.set_default_timeout(600_000)  # for a busy machine
    page = phone.new_page()
    page.goto(url.replace("movies/film-0/index.html", "404.html"))  # A reader comes from a page.
    phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
    page.goto(url)
    if explore:
        page.locator(".explore:visible").first.tap()
        page.wait_for_selector(".drawn")
    page.wait_for_timeout(2000)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    phone.close()
    main = {(event["pid"], event["tid"]) for event in events if event["name"] == "ParseHTML"}
    return [
        event.get("tdur", 0) / 1000
        for event in events
        if event["name"] == "ThreadControllerImpl::RunTask" and (event["pid"], event["tid"]) in main
    ]


def blocked(browser: Browser, url: str, runs: int, explore: bool = False) -> float:
    loads = [tasks(browser, url, explore) for _ in range(runs)]
    if not all(loads):
        raise SystemExit("This Chromium's trace holds no task of the page")
    return median(sum(max(task - LONG_TASK, 0) for task in load) for load in loads)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        reviews = by_film(read_imdb(datasets_folder()))[0]
        cold_build(site := lay_out(Path(folder), [reviews]))
        url = (site / "_site/movies/film-0/index.html").as_uri()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        plain, drawn = blocked(browser, url, RUNS), blocked(browser, url, 1, explore=True)
    print(f"A page of {len(reviews)} reviews blocks for {plain:.0f} ms (median of {RUNS} loads)")
    print(f"With plotly, as after 'Explore the chart': {drawn:.0f} ms")


if __name__ == "__main__":
    main()

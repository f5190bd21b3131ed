"""Time the index's answer to each keystroke, on 5,000 films and a slow phone.

    python benchmarks/search.py [BUILT_SITE]

Chromium runs at full speed, and then throttled four times. A figure is the CPU time of its main
thread, from the keystroke until the cards are laid out.
It needs the test extra, and chromium on PATH.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from catalogs import lay_out_films
from playwright.sync_api import Page, sync_playwright

from sitegen.build import build

FILMS = 5000
SLOWDOWNS = (1, 4)
QUERIES = ("the big trail", "pakezah", "shahrukh khan", "fast and furious", "rocky 2", "jhon wyane")
SORTS = ("title", "rating", "aspect:acting")
ENTER = """async ([name, value]) => {
    const field = document.querySelector(`[name=${name}]`);
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    await catalog.load(document.querySelector("[role=status]"));
    return document.body.offsetHeight;
}"""


def stopwatch(page: Page, slowdown: int) -> Callable[[str, str], float]:
    """Slow the page down, and give a function that enters a value and returns milliseconds."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")

    def enter(name: str, value: str) -> float:
        before = busy()
        page.evaluate(ENTER, [name, value])
        return busy() - before

    return enter


def measure(output: Path, slowdown: int) -> None:
    print(f"Throttled {slowdown} times" if slowdown > 1 else "At full speed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 800}, is_mobile=True)
        page.goto((output / "index.html").as_uri())
        enter = stopwatch(page, slowdown)
        print(f"{enter('q', 'z'):6.0f} ms  once, to read and index the list")
        for query in QUERIES:
            times = [enter("q", query[: typed + 1]) for typed in range(len(query))]
            found = page.get_by_role("status").inner_text()
            print(f"{median(times):6.0f} ms  (slowest {max(times):.0f})  {query}: {found}")
        enter("q", "")
        for sort in SORTS:
            print(f"{enter('sort', sort):6.0f} ms  sort by {sort}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        output = sys.argv[1] if sys.argv[1:] else build(lay_out_films(Path(folder), FILMS)).output
        for slowdown in SLOWDOWNS:
            measure(Path(output).resolve(), slowdown)


if __name__ == "__main__":
    main()

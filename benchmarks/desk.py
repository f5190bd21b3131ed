"""Time the desk's actions on a large site, from the key to the screen.

    python benchmarks/desk.py [SITE]

It works on a copy of SITE, whose cache saves a cold build, or else on the 1,000 most reviewed
films of aclImdb's test half. It needs the test extra, and chromium on PATH.
"""

import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median
from urllib.request import urlopen

import tomlkit
from harness import lay_out, most_reviewed, preview
from playwright.sync_api import Page, sync_playwright

from sitegen.api import load_profiles
from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import read_imdb

CONFIRMED = 2000  # opinions of other films, as after some evenings at the desk
KEYS = "cfx4sd" * 2
PAUSE = 2  # seconds, in which the build that follows an action ends
PRESS = """async (key) => {
    const started = performance.now();
    await new Promise((done) => {
        new MutationObserver(done).observe(document.querySelector("#status"), {childList: true});
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const refusal = document.querySelector("#status.error");
    if (refusal) throw new Error(refusal.textContent);
    return (performance.now() - started) / 1000;
}"""


def confirm_others(site: Path) -> str:
    """Fill corrections.toml, and return the slug of the most reviewed film, which it leaves out."""
    largest, *others = sorted(load_profiles(site).values(), key=lambda movie: -len(movie.reviews))
    entries = (
        {"movie": movie.slug, "review": review.id, "quote": mention.text}
        | {"aspect": mention.aspect, "polarity": mention.polarity, "confirm": True}
        for movie in others
        for review in movie.reviews
        for mention in review.mentions
    )
    text = tomlkit.dumps({"mention": list(islice(entries, CONFIRMED))})
    (site / "corrections.toml").write_text(text, encoding="utf-8")
    return largest.slug


def press(page: Page, key: str, pause: float = 0) -> float:
    time.sleep(pause)
    return page.evaluate(PRESS, key)


def until_served(page: Page, address: str) -> float:
    """Flip an opinion, and wait for the film's own page to change."""
    time.sleep(PAUSE)
    before, started = urlopen(address).read(), time.perf_counter()
    press(page, "f")
    while urlopen(address).read() == before:
        time.sleep(0.02)
    return time.perf_counter() - started


def show(what: str, seconds: list[float]) -> None:
    print(f"{what:<44}{median(seconds):>8.2f} s   slowest {max(seconds):.2f} s", flush=True)


def main(site: Path) -> None:
    if len(sys.argv) > 1:
        shutil.copytree(sys.argv[1], site)
    else:
        lay_out(site, most_reviewed(read_imdb(datasets_folder()), 1000))
    slug = confirm_others(site)
    with preview(site) as home, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address := f"{home}movies/{slug}/")
        page.get_by_role("link", name="Check the opinions").click()
        page.wait_for_selector("#card blockquote")
        show("From key to desk, after a pause", [press(page, key, PAUSE) for key in KEYS])
        show("From key to desk, while the site builds", [press(page, key) for key in KEYS])
        show("Undo, while the site builds", [press(page, "u") for _ in KEYS * 2])
        show("From key to the film's page, as served", [until_served(page, address) for _ in "123"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "site")

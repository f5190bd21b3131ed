"""Time sitegen beside its peers in one run, and print the ratios.

    python benchmarks/speed.py [SITE]

It works on a copy of SITE's reviews/, or else on the 1,000 most reviewed films of aclImdb's test
half. See docs/performance.md for what it needs.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median
from urllib.request import urlopen

import nltk
from harness import ONE_CORE, SITEGEN, Cost, by_film, cold_build, cost_of, lay_out
from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import read_imdb
from sitegen.errors import Report
from sitegen.site.settings import Config
from sitegen.sources import load_folder, movie_folders, read_movie

REPEATS = 7
ROUNDS = 3  # of cold builds


def copy_reviews(source: Path, site: Path) -> Path:
    shutil.copytree(source / "reviews", site / "reviews")
    return site


def read_texts(site: Path) -> dict[str, list[str]]:
    folders = (load_folder(site, name) for name in movie_folders(site, Report()))
    movies = filter(None, (read_movie(folder, Config(), Report()) for folder in folders))
    return {movie.slug: [review.text for review in reviews] for movie, reviews in movies}


def typical(command: list[str], folder: Path) -> float:
    return median(cost_of(command, folder).wall for _ in range(REPEATS))


def cpu_seconds(work: Callable[[str], object], texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        work(text)
    return time.process_time() - started


def nltk_seconds(texts: list[str]) -> float:
    tagger = nltk.PerceptronTagger()

    def tag(text: str) -> None:
        for sentence in nltk.sent_tokenize(text):
            tagger.tag(nltk.word_tokenize(sentence, preserve_line=True))

    return cpu_seconds(tag, texts)


def cold_costs(site: Path, texts: list[str]) -> tuple[float, Cost, Cost]:
    """NLTK's seconds, and the mean cost of a build on one core and on all of them.

    A machine's speed drifts, so they take turns: a share of NLTK's work comes before each build.
    """
    tagging, builds = 0.0, []
    for turn, env in enumerate([ONE_CORE, None] * ROUNDS):
        tagging += nltk_seconds(texts[turn :: 2 * ROUNDS])
        builds.append(cold_build(site, env))
    one, every = (Cost(*map(fmean, zip(*builds[first::2], strict=True))) for first in (0, 1))
    return tagging, one, every


def mkdocs_seconds(folder: Path, movies: dict[str, list[str]]) -> float:
    """A page for each movie, holding one review, under a theme of one line."""
    files = {f"docs/{slug}.md": f"# {slug}\n\n{texts[0]}" for slug, texts in movies.items()}
    files["theme/main.html"] = "<title>{{ page.title }}</title>{{ page.content }}"
    files["mkdocs.yml"] = "site_name: Peer\nplugins: []\ntheme: {name: null, custom_dir: theme}"
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return typical([sys.executable, "-m", "mkdocs", "build", "--quiet"], folder)


def save_to_served(site: Path) -> list[float]:
    """Add a review that moves a movie's scores, and wait for the server to show it."""
    command = [*SITEGEN, "serve", "--watch", "--port", "0"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=site, stdout=subprocess.PIPE, stderr=quiet) as server:
        url = next(filter(None, (re.search(rb"http\S+", line) for line in server.stdout)))[0]
        names, seconds = movie_folders(site, Report()), []
        for name in names[:: len(names) // REPEATS][:REPEATS]:
            movie, _ = read_movie(load_folder(site, name), Config(), Report())
            page = f"{url.decode()}movies/{movie.slug}/"
            before, started = urlopen(page).read().count(b"dazzling"), time.perf_counter()
            review = "---\nrating: 9/10\n---\nThe music is dazzling, but the story is dull.\n"
            (site / "reviews" / name / "0-new.md").write_text(review, encoding="utf-8")
            while urlopen(page).read().count(b"dazzling") == before:
                time.sleep(0.02)
            seconds.append(time.perf_counter() - started)
            time.sleep(1)
        server.terminate()
    return seconds


def show(what: str, seconds: float, ratio: str = "") -> None:
    print(f"{what:<44}{seconds:>8.2f} s   {ratio}", flush=True)


def main(scratch: Path) -> None:
    if len(sys.argv) > 1:
        site = copy_reviews(Path(sys.argv[1]), scratch / "site")
    else:
        films = by_film(r for r in read_imdb(datasets_folder()) if r.half == "test")
        site = lay_out(scratch / "site", films[:1000])
    movies = read_texts(site)
    texts = [text for of_one in movies.values() for text in of_one]
    words = sum(len(text.split()) for text in texts)
    print(f"{len(movies):,} films, {len(texts):,} reviews, {words:,} words")

    tagging, one, every = cold_costs(site, texts)
    show("NLTK, tokenising and tagging (CPU)", tagging)
    show("Cold build, one core (CPU)", one.cpu, f"{one.cpu / tagging:.3f} of NLTK's time")
    show("Cold build, all cores (CPU)", every.cpu, f"{every.cpu / tagging:.3f} of NLTK's time")
    show("Cold build, all cores", every.wall, f"{one.wall / every.wall:.2f} times one core")
    warm = typical([*SITEGEN, "build"], site)
    show("Build with no change", warm, f"{every.wall / warm:.1f} times cheaper than cold")
    mkdocs = mkdocs_seconds(scratch / "mkdocs", movies)
    show("MkDocs, as many pages", mkdocs, f"a build with no change takes {warm / mkdocs:.2f} of it")
    saves = save_to_served(site)
    show("From save to served", median(saves), f"slowest {max(saves):.2f} s")
    show("sitegen --help", typical([*SITEGEN, "--help"], site))
    sample = copy_reviews(Path(__file__).parents[1], scratch / "sample")
    show("Cold build of the sample", median(cold_build(sample).wall for _ in range(REPEATS)))

    peers = {
        "VADER": SentimentIntensityAnalyzer().polarity_scores,
        "TextBlob": lambda text: TextBlob(text).polarity,
    }
    for name, work in peers.items():
        seconds = cpu_seconds(work, texts)
        show(f"{name} (CPU)", seconds, f"a cold build takes {one.cpu / seconds:.2f} of it")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

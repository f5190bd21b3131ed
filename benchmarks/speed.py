"""Time sitegen beside its peers in one run, and print the ratios.

    python benchmarks/speed.py [SITE]

It works on a copy of SITE's reviews/, or else on the 1,000 most reviewed films of aclImdb's test
half. See docs/performance.md for what it needs.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nltk
from catalogs import lay_out_films
from harness import (
    ONE_CORE,
    SITEGEN,
    cold_build,
    lay_out,
    most_reviewed,
    preview,
    save_to_served,
    typical,
)

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.imdb import read_imdb
from sitegen.errors import Report
from sitegen.site.settings import Config
from sitegen.sources import load_folder, movie_folders
from sitegen.sources.movies import read_folder

DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
DISTILBERT_SAMPLE = 150  # reviews


def copy_reviews(source: Path, site: Path) -> Path:
    shutil.copytree(source / "reviews", site / "reviews")
    return site


def read_texts(site: Path) -> dict[str, list[str]]:
    folders = (load_folder(site, name) for name in movie_folders(site, Report()))
    movies = filter(None, (read_folder(folder, Config(), Report()) for folder in folders))
    return {read.movie.slug: [review.text for review in read.public] for read in movies}


def nltk_seconds(texts: list[str]) -> float:
    tagger, started = nltk.PerceptronTagger(), time.process_time()
    for text in texts:
        for sentence in nltk.sent_tokenize(text):
            tagger.tag(nltk.word_tokenize(sentence, preserve_line=True))
    return time.process_time() - started


def distilbert_seconds(texts: list[str]) -> float:
    """The pipeline's time for all the texts, from an even sample. Loading it is not counted."""
    from transformers import pipeline

    classify = pipeline("sentiment-analysis", DISTILBERT, device="cpu", truncation=True)
    classify(texts[:2])
    sample, started = texts[:: len(texts) // DISTILBERT_SAMPLE + 1], time.perf_counter()
    classify(sample)
    return (time.perf_counter() - started) * len(texts) / len(sample)


def mkdocs_seconds(folder: Path, movies: dict[str, list[str]]) -> float:
    """A page for each movie, holding one review, under a theme of one line."""
    files = {f"docs/{slug}.md": f"# {slug}\n\n{texts[0]}" for slug, texts in movies.items()}
    files["theme/main.html"] = "<title>{{ page.title }}</title>{{ page.content }}"
    files["mkdocs.yml"] = "site_name: Peer\nplugins: []\ntheme: {name: null, custom_dir: theme}"
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return typical([sys.executable, "-m", "mkdocs", "build", "--quiet"], folder)


def show(what: str, seconds: float, ratio: str = "") -> None:
    print(f"{what:<40}{seconds:>8.2f} s   {ratio}", flush=True)


def main(scratch: Path) -> None:
    if len(sys.argv) > 1:
        site = copy_reviews(Path(sys.argv[1]), scratch / "site")
    else:
        site = lay_out(scratch / "site", most_reviewed(read_imdb(datasets_folder()), 1000))
    movies = read_texts(site)
    texts = [text for of_one in movies.values() for text in of_one]
    words = sum(len(text.split()) for text in texts)
    print(f"{len(movies):,} films, {len(texts):,} reviews, {words:,} words")

    # A machine's speed drifts, so half of NLTK's work comes before each build.
    tagging = nltk_seconds(texts[0::2])
    one = cold_build(site, ONE_CORE)
    tagging += nltk_seconds(texts[1::2])
    every = cold_build(site)
    show("NLTK, tokenising and tagging (CPU)", tagging)
    show("Cold build, one core (CPU)", one.cpu, f"{one.cpu / tagging:.2f} of NLTK's time")
    show("Cold build, all cores (CPU)", every.cpu, f"{every.cpu / tagging:.2f} of NLTK's time")
    show("Cold build, all cores", every.wall, f"{one.wall / every.wall:.2f} times one core")

    mkdocs = mkdocs_seconds(scratch / "mkdocs", movies)
    show("MkDocs, as many pages", mkdocs)
    warm = typical([*SITEGEN, "build"], site)
    show("Build with no change", warm, f"{warm / mkdocs:.2f} of MkDocs' time")
    with preview(site) as address:
        save = save_to_served(site, address)
    show("From save to served", save, f"{save / mkdocs:.2f} of MkDocs' time")
    with preview(lay_out_films(scratch / "many", 5000, reviews=3)) as address:
        later = save_to_served(scratch / "many", address)
    show("The same, 5,000 films of short reviews", later, f"{later / save:.2f} times as long")
    sample = copy_reviews(Path(__file__).parents[1], scratch / "sample")
    show("Cold build of the sample", median(cold_build(sample).wall for _ in range(3)))

    # This comes last, because a process that holds torch is slow to start others.
    distilbert = distilbert_seconds(texts)
    show("DistilBERT, all cores", distilbert, f"{distilbert / every.wall:.0f} times a cold build")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

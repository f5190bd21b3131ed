"""The sets of positive and negative texts that the methods are measured on, and their readers."""

import random
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sitegen.datasets import readers
from sitegen.datasets.fetching import datasets_folder, find
from sitegen.datasets.imdb import hindi_films, read_imdb, training_half
from sitegen.datasets.languages import read_languages
from sitegen.datasets.modern import read_metacritic, read_modern
from sitegen.datasets.opinions import TEST_LANGUAGES, TEST_MODERN, LabelledReview, label_modern
from sitegen.datasets.readers import Example
from sitegen.datasets.sentences import read_sst
from sitegen.site.results import About
from sitegen.support.languages import ENGLISH, LANGUAGE_NAMES

OVERLAPPING = {"D1", "D2"}  # 968 reviews are in both
Reader = Callable[[Path], list[Example]]


class LabelledDataset(NamedTuple):
    """A set of positive and negative texts: the download that holds it, and how to read it."""

    download: str
    read: Reader
    about: About

    @property
    def downloads(self) -> tuple[str, ...]:
        # Some test reviews in the other languages are Metacritic's, which come with `modern`.
        return (self.download, "modern") if self.download == "languages" else (self.download,)


_imdb = lru_cache(1)(read_imdb)


def _hindi_films(folder: Path) -> list[Example]:
    films = hindi_films()
    reviews = (review for review in _imdb(folder) if review.film in films)
    return [Example(r.text, r.positive, r.film, credits=r.credits) for r in reviews]


def _imdb_half(half: str) -> Reader:
    return lambda folder: [
        Example(r.text, r.positive, credits=r.credits) for r in _imdb(folder) if r.half == half
    ]


def _modern_test(kind: str) -> Reader:
    """Return a function that reads a test set of critics' quotes or of Letterboxd reviews."""
    return lambda folder: [
        Example(r.text, r.positive, credits=r.credits)
        for r in label_modern(TEST_MODERN, read_modern(folder))
        if r.kind == kind and r.positive is not None
    ]


@lru_cache(1)
def language_tests(folder: Path) -> list[LabelledReview]:
    """Read the labelled test reviews in Spanish, French, Portuguese, German and Italian."""
    return label_modern(TEST_LANGUAGES, read_metacritic(folder) + read_languages(folder))


def _rated_in(language: str) -> Reader:
    return lambda folder: [
        Example(r.text, r.positive, credits=r.credits)
        for r in language_tests(folder)
        if r.language == language and r.positive is not None
    ]


def _sample(read: Reader, size: int) -> Reader:
    return lambda folder: balanced_sample(read(folder), size)


def balanced_sample(examples: list[Example], size: int, seed: int = 0) -> list[Example]:
    """Draw `size` examples at random, half of them positive and half negative."""
    drawn = []
    for label in (False, True):
        members = [example for example in examples if example.positive == label]
        drawn += random.Random(seed).sample(members, size // 2)
    return drawn


_RATINGS = "reviewers’ ratings"
_EMOTICONS = "emoticons, since removed"
_GO = "Go, Bhayani & Huang 2009"
_MAAS = "Maas et al. 2011"

SOURCES = {
    "D1": LabelledDataset(
        "D1",
        readers.read_cornell_2002,
        About("Film reviews, 2002", _RATINGS, "Pang, Lee & Vaithyanathan 2002"),
    ),
    "D2": LabelledDataset(
        "D2",
        readers.read_cornell_2004,
        About("Film reviews, 2004", _RATINGS, "Pang & Lee 2004", "as published"),
    ),
    "D3": LabelledDataset(
        "aclImdb",
        _hindi_films,
        About("Reviews of Hindi films", _RATINGS, _MAAS, "by film", "1,000 reviews of Hindi films"),
    ),
    "D4": LabelledDataset(
        "D4",
        readers.read_convote,
        About(
            "Congressional speeches",
            "the speaker’s vote, so stance and not sentiment",
            "Thomas, Pang & Lee 2006",
            "by bill",
            "blog posts on the Libyan revolution",
        ),
    ),
    "D5": LabelledDataset(
        "D5",
        readers.read_persent,
        About(
            "News articles",
            "crowd workers",
            "Bastan et al. 2020",
            stands_in_for="blog posts on the Tunisian revolution",
        ),
    ),
    "D6": LabelledDataset(
        "D6",
        readers.read_tweets,
        About("Tweets", _EMOTICONS, _GO, stands_in_for="another 20,000 tweets"),
    ),
    "aclImdb": LabelledDataset(
        "aclImdb", _imdb_half("test"), About("IMDb test half", _RATINGS, _MAAS)
    ),
    "SST-2": LabelledDataset(
        "sst",
        lambda folder: [Example(*sentence) for sentence in read_sst(folder, "test")],
        About("Critics’ sentences", "crowd workers", "Socher et al. 2013"),
    ),
    "critics": LabelledDataset(
        "modern",
        _modern_test("critics"),
        About("Critics’ quotes", "fresh or rotten", "Rotten Tomatoes"),
    ),
    "letterboxd": LabelledDataset(
        "modern", _modern_test("letterboxd"), About("Letterboxd notes", _RATINGS, "Letterboxd")
    ),
    **{
        f"reviews-{code}": LabelledDataset(
            "languages",
            _rated_in(code),
            About(f"Reviews in {name}", _RATINGS, "Letterboxd and others"),
        )
        for code, name in LANGUAGE_NAMES.items()
        if code != ENGLISH
    },
    "D6-1000": LabelledDataset(
        "D6", _sample(readers.read_tweets, 1000), About("Sample of tweets", _EMOTICONS, _GO)
    ),
    "aclImdb-400": LabelledDataset(
        "aclImdb", _sample(_imdb_half("test"), 400), About("IMDb test sample", _RATINGS, _MAAS)
    ),
    "aclImdb-5000": LabelledDataset(
        "aclImdb",
        _sample(_imdb_half("train"), 5000),
        About("IMDb training sample", _RATINGS, _MAAS),
    ),
    "aclImdb-training": LabelledDataset(
        "aclImdb",
        lambda folder: [Example(r.text, r.positive) for r in training_half(_imdb(folder))],
        About("IMDb training half", _RATINGS, _MAAS),
    ),
    "products": LabelledDataset(
        "products",
        lambda _: readers.read_products(find("products")),
        About("Product reviews", "its authors' marks on each opinion", "Hu & Liu 2004"),
    ),
    "devanagari": LabelledDataset(
        "devanagari",
        readers.read_devanagari,
        About("Hindi film reviews", "Navbharat Times ratings", "Gaurav Arora, nlp-for-hindi"),
    ),
    "gurmukhi": LabelledDataset(
        "gurmukhi",
        readers.read_gurmukhi,
        About("Punjabi sentences", "its author", "ankit1997, Punjabi-Sentiment-Analysis"),
    ),
}


def read_dataset(name: str) -> list[Example]:
    return SOURCES[name].read(datasets_folder())

"""The labelled datasets of the study, each drawn from one download."""

import random
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sitegen.datasets import readers
from sitegen.datasets.fetching import datasets_folder, find
from sitegen.datasets.imdb import ImdbReview, hindi_films, read_imdb, training_half
from sitegen.datasets.readers import Example
from sitegen.datasets.sentences import read_sst
from sitegen.site.results import About

OVERLAPPING = {"D1", "D2"}  # 968 reviews are in both


class Source(NamedTuple):
    download: str
    read: Callable[[Path], list[Example]]
    about: About


_imdb = lru_cache(1)(read_imdb)


def _hindi_films(folder: Path) -> list[Example]:
    films = hindi_films()
    return [Example(r.text, r.positive, r.film) for r in _imdb(folder) if r.film in films]


def _imdb_half(half: str, sample: int | None = None) -> Callable[[Path], list[Example]]:
    def balanced(reviews: list[ImdbReview], size: int) -> Iterable[ImdbReview]:
        for positive in (False, True):
            of_class = [review for review in reviews if review.positive == positive]
            yield from random.Random(0).sample(of_class, size // 2)

    def read(folder: Path) -> list[Example]:
        reviews = [review for review in _imdb(folder) if review.half == half]
        chosen = balanced(reviews, sample) if sample else reviews
        return [Example(review.text, review.positive) for review in chosen]

    return read


_RATINGS = "reviewers’ ratings"
_MAAS = "Maas et al. 2011"

SOURCES = {
    "D1": Source(
        "D1",
        readers.read_cornell_2002,
        About("Film reviews, 2002", _RATINGS, "Pang, Lee & Vaithyanathan 2002"),
    ),
    "D2": Source(
        "D2",
        readers.read_cornell_2004,
        About("Film reviews, 2004", _RATINGS, "Pang & Lee 2004", "as published"),
    ),
    "D3": Source(
        "aclImdb",
        _hindi_films,
        About("Reviews of Hindi films", _RATINGS, _MAAS, "by film", "1,000 reviews of Hindi films"),
    ),
    "D4": Source(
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
    "D5": Source(
        "D5",
        readers.read_persent,
        About(
            "News articles",
            "crowd workers",
            "Bastan et al. 2020",
            stands_in_for="blog posts on the Tunisian revolution",
        ),
    ),
    "D6": Source(
        "D6",
        readers.read_tweets,
        About(
            "Tweets",
            "emoticons, since removed",
            "Go, Bhayani & Huang 2009",
            stands_in_for="another 20,000 tweets",
        ),
    ),
    "aclImdb": Source("aclImdb", _imdb_half("test"), About("IMDb test half", _RATINGS, _MAAS)),
    "SST-2": Source(
        "sst",
        lambda folder: [Example(*sentence) for sentence in read_sst(folder, "test")],
        About("Critics' sentences", "crowd workers", "Socher et al. 2013"),
    ),
    "aclImdb-400": Source(
        "aclImdb", _imdb_half("test", 400), About("IMDb test sample", _RATINGS, _MAAS)
    ),
    "aclImdb-1000": Source(
        "aclImdb", _imdb_half("train", 1000), About("IMDb training sample", _RATINGS, _MAAS)
    ),
    "aclImdb-5000": Source(
        "aclImdb", _imdb_half("train", 5000), About("IMDb training sample", _RATINGS, _MAAS)
    ),
    "aclImdb-training": Source(
        "aclImdb",
        lambda folder: [Example(r.text, r.positive) for r in training_half(_imdb(folder))],
        About("IMDb training half", _RATINGS, _MAAS),
    ),
    "products": Source(
        "products",
        lambda _: readers.read_products(find("products")),
        About("Product reviews", "its authors' marks on each opinion", "Hu & Liu 2004"),
    ),
    "devanagari": Source(
        "devanagari",
        readers.read_devanagari,
        About("Hindi film reviews", "Navbharat Times ratings", "Gaurav Arora, nlp-for-hindi"),
    ),
    "gurmukhi": Source(
        "gurmukhi",
        readers.read_gurmukhi,
        About("Punjabi sentences", "its author", "ankit1997, Punjabi-Sentiment-Analysis"),
    ),
}


def read_dataset(name: str) -> list[Example]:
    return SOURCES[name].read(datasets_folder())

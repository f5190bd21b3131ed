"""The public datasets and lexicons: where each comes from, and how to know that it is whole."""

import zipfile
from collections.abc import Callable, Sized
from pathlib import Path
from typing import NamedTuple

from sitegen.datasets import imdb, readers, sentences

_CORNELL = "https://www.cs.cornell.edu/people/pabo/movie-review-data/"
_GITHUB = "https://raw.githubusercontent.com/"
_INQUIRER = "inquirerbasic.csv"


class Download(NamedTuple):
    title: str
    address: str  # of the folder that holds the files; empty if only a mirror has them
    files: tuple[str, ...]  # as they lie in the datasets folder, and in a mirror of it
    read: Callable[[Path], Sized]
    records: int  # archives get repacked, so a copy is checked by how much it holds
    sha256: tuple[str, ...] = ()  # of each file, where the address is pinned to a commit


def _nltk_corpus(title: str, name: str, *members: str) -> Download:
    def read(folder: Path) -> Sized:
        with zipfile.ZipFile(folder / f"corpora/{name}.zip") as archive:
            return [archive.read(f"{name}/{member}") for member in members]

    address = f"{_GITHUB}nltk/nltk_data/gh-pages/packages/corpora/"
    return Download(title, address, (f"corpora/{name}.zip",), read, len(members))


ESSENTIAL = {
    "D1": Download(
        "Film reviews of Pang, Lee & Vaithyanathan",
        _CORNELL,
        (readers.CORNELL_2002,),
        readers.read_cornell_2002,
        1400,
    ),
    "D2": Download(
        "Film reviews of Pang & Lee",
        _CORNELL,
        (readers.CORNELL_2004,),
        readers.read_cornell_2004,
        2000,
    ),
    "aclImdb": Download(
        "IMDb reviews, D3 among them",
        "https://ai.stanford.edu/~amaas/data/sentiment/",
        (imdb.ARCHIVE,),
        imdb.read_imdb,
        50_000,
    ),
    "D4": Download(
        "Congressional speeches",
        "https://www.cs.cornell.edu/home/llee/data/convote/",
        (readers.CONVOTE,),
        readers.read_convote,
        2242,
    ),
    "D5": Download(
        "News articles",
        f"{_GITHUB}MHDBST/PerSenT/7e29e0f5b5a23a9b2269b8d37b788fd32ac94aea/",
        readers.PERSENT,
        readers.read_persent,
        1235,
        (
            "9db2929ff199b6beff0d4484b1e566808a6abc6648f46467dabdac65cb7f4887",
            "344c086ec880f9b2bca107d9592535dcab7065f25c5ba7a1f6520328fe9c7962",
            "b1681bd9c4e1ae5b87e0ecc90cfa08086669ba400bde64adaa43814465528ac7",
        ),
    ),
    "D6": Download(
        "Tweets",
        f"{_GITHUB}sampage10/TwitterSentimentAnalysis/7978239e1d4985c56405e6e2d37c100b19271835/",
        (readers.TWEETS,),
        readers.read_tweets,
        20_000,
        ("6c5eeac8fff8feeca55dd7057aa2f6bf8e45f0cf26de46576375cbd776800f2a",),
    ),
}

DOWNLOADS = ESSENTIAL | {
    "sst": Download(
        "Stanford Sentiment Treebank",
        "https://nlp.stanford.edu/sentiment/",
        (sentences.TREEBANK,),
        lambda folder: sentences.read_sst(folder, "test"),
        1821,
    ),
    "restaurants": Download(
        "SemEval-2014 restaurant sentences",
        f"{_GITHUB}HSLCY/ABSA-BERT-pair/7d238eb8c772946b9e572373c144b11151e4187f/data/semeval2014/",
        tuple(sentences.RESTAURANTS.values()),
        lambda folder: (
            sentences.read_restaurants(folder, "train") + sentences.read_restaurants(folder, "test")
        ),
        3844,
    ),
    "inquirer": Download(
        "Harvard General Inquirer",
        f"{_GITHUB}yjlo123/sentiment/7fcc5739376f51365f3edeb41de8f114ce7641a7/",
        (_INQUIRER,),
        lambda folder: (folder / _INQUIRER).read_bytes().splitlines()[1:],
        11_788,
    ),
    "devanagari": Download(
        "Hindi film reviews in Devanagari", "", (readers.DEVANAGARI,), readers.read_devanagari, 299
    ),
    "gurmukhi": Download(
        "Punjabi sentences in Gurmukhi", "", readers.GURMUKHI, readers.read_gurmukhi, 606
    ),
    "wordnet": _nltk_corpus("WordNet 3.0", "wordnet", "data.adj", "data.noun"),
    "framenet": _nltk_corpus("FrameNet 1.7", "framenet_v17", "luIndex.xml"),
    "opinion-lexicon": _nltk_corpus(
        "Hu & Liu's opinion lexicon", "opinion_lexicon", "positive-words.txt", "negative-words.txt"
    ),
    "products": _nltk_corpus("Hu & Liu's product reviews", "product_reviews_1", "Canon_G3.txt"),
}

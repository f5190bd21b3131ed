"""The public datasets and lexicons: where each comes from, and how a copy is checked."""

import zipfile
from collections.abc import Callable, Iterable, Sized
from pathlib import Path
from typing import NamedTuple

from sitegen.datasets import imdb, languages, modern, readers, sentences

_CORNELL = "https://www.cs.cornell.edu/people/pabo/movie-review-data/"
_INQUIRER = "inquirerbasic.csv"

# For each file: its path in the datasets folder or a mirror, and its public address if it has one.
Files = dict[str, str | None]


class Download(NamedTuple):
    """The files of one dataset or lexicon, and a function that reads its records."""

    title: str
    files: Files
    read: Callable[[Path], Sized]
    records: int  # how many a whole copy has; unlike a checksum, this survives repacking


def _at(address: str, *files: str) -> Files:
    """Return the addresses of files that lie in one folder on the web."""
    return {file: address + Path(file).name for file in files}


def _on_github(folders: dict[str, Iterable[str]], into: str = "") -> Files:
    """Return the addresses of files on GitHub, whose folders are written "owner/name/commit/path".

    Our copies are kept in the subfolder `into` of the datasets folder.
    """
    return {
        into + file: f"https://raw.githubusercontent.com/{folder}/{Path(file).name}"
        for folder, files in folders.items()
        for file in files
    }


def _nltk_corpus(title: str, name: str, *members: str) -> Download:
    def read(folder: Path) -> Sized:
        with zipfile.ZipFile(folder / f"corpora/{name}.zip") as archive:
            return [archive.read(f"{name}/{member}") for member in members]

    files = _on_github({"nltk/nltk_data/gh-pages/packages/corpora": [f"corpora/{name}.zip"]})
    return Download(title, files, read, len(members))


_PERSENT = "MHDBST/PerSenT/7e29e0f5b5a23a9b2269b8d37b788fd32ac94aea"
_TWEETS = "sampage10/TwitterSentimentAnalysis/7978239e1d4985c56405e6e2d37c100b19271835"
_SEMEVAL = "HSLCY/ABSA-BERT-pair/7d238eb8c772946b9e572373c144b11151e4187f/data/semeval2014"
_CRITICS = "tstrain199/movie-type-analysis/5f8ca963d31a4d26a87153191afd0542dea4dfe6/zippedData"
_FOUR = "abartczak01/ML-Letterboxd-SentimentAnalysis/673b460b85850f91b2a32bad22107e75096d0de6/data"
_LOVED = "jvanbenschoten/CS3-DS4002-Sp26/aecd5401135a80f18c50ad86b9d9eee43c57f59b/DATA"
_METACRITIC = "jugarbus/Proyecto_NLP/a065bf7abd1f4b238ef250854beb7b9d997ce635/data"
_CLASSICS = "emanuelflavio/sentiment-analysis/670389cf166f1657dc2b4d55c82a7d7f7fb788ee/results"
_RECENT_NOTES = "NathanCosta1/Fake-Reviews/5d259a533bba4b715898b4f36eec531cd7b1c5e9"
_ALLOCINE = "rachigh/french-sentiment-analysis-allocine/65a611560017c74c8d13215c1b458f1e1af6988b"
_SENSCRITIQUE = "Bakaeru/SensCritiqueInalco/d3f39eba726bab374f50f7ee68c336e1adb16ad7/Corpus/XML"
_DVDS = "lijuntaopku/UFD/1d5f78c1a5c579910e6dff0ca2144d2e46492abb/data"
_MUCHOCINE = "ITALIC-US/Spanish-Movie-Reviews/tar.gz/4f8efab64a5366ec4fd3a241df1292ab75746464"
_CALONI = "caloni/journal/tar.gz/729d88e3ce6dd9ca7b8870c76d7db7d50b9dd461"

_MODERN_FILES = _on_github(
    {
        _CRITICS: [modern.CRITICS],
        _FOUR: modern.FOUR_FILMS,
        _LOVED: [modern.LOVED_FILMS],
        _METACRITIC: modern.METACRITIC,
    }
)
_LANGUAGE_FILES = _on_github(
    {
        _CLASSICS: languages.CLASSICS,
        _RECENT_NOTES: [languages.RECENT_NOTES],
        f"{_ALLOCINE}/data": languages.ALLOCINE,
        _SENSCRITIQUE: [languages.SENSCRITIQUE],
        f"{_DVDS}/de/dvd": [file for file, code in languages.DVDS.items() if code == "de"],
        f"{_DVDS}/fr/dvd": [file for file, code in languages.DVDS.items() if code == "fr"],
    },
    into=f"{languages.FOLDER}/",
) | {
    f"{languages.FOLDER}/{languages.MUCHOCINE}": f"https://codeload.github.com/{_MUCHOCINE}",
    f"{languages.FOLDER}/{languages.CALONI}": f"https://codeload.github.com/{_CALONI}",
}

# The six datasets on which all the methods are compared.
ESSENTIAL = {
    "D1": Download(
        "Film reviews of Pang, Lee & Vaithyanathan",
        _at(_CORNELL, readers.CORNELL_2002),
        readers.read_cornell_2002,
        1400,
    ),
    "D2": Download(
        "Film reviews of Pang & Lee",
        _at(_CORNELL, readers.CORNELL_2004),
        readers.read_cornell_2004,
        2000,
    ),
    "aclImdb": Download(
        "IMDb reviews, D3 among them",
        _at("https://ai.stanford.edu/~amaas/data/sentiment/", imdb.ARCHIVE),
        imdb.read_imdb,
        50_000,
    ),
    "D4": Download(
        "Congressional speeches",
        _at("https://www.cs.cornell.edu/home/llee/data/convote/", readers.CONVOTE),
        readers.read_convote,
        2242,
    ),
    "D5": Download(
        "News articles", _on_github({_PERSENT: readers.PERSENT}), readers.read_persent, 1235
    ),
    "D6": Download("Tweets", _on_github({_TWEETS: [readers.TWEETS]}), readers.read_tweets, 20_000),
}

DOWNLOADS = ESSENTIAL | {
    "modern": Download(
        "Critics' quotes, and reviews from Letterboxd and Metacritic",
        _MODERN_FILES,
        modern.read_modern,
        106_119,
    ),
    "languages": Download(
        "Reviews in Spanish, French, Portuguese, German and Italian",
        _LANGUAGE_FILES,
        languages.read_languages,
        57_883,
    ),
    "sst": Download(
        "Stanford Sentiment Treebank",
        _at("https://nlp.stanford.edu/sentiment/", sentences.TREEBANK),
        lambda folder: sentences.read_sst(folder, "test"),
        1821,
    ),
    "restaurants": Download(
        "SemEval-2014 restaurant sentences",
        _on_github({_SEMEVAL: sentences.RESTAURANTS.values()}),
        lambda folder: (
            sentences.read_restaurants(folder, "train") + sentences.read_restaurants(folder, "test")
        ),
        3844,
    ),
    "inquirer": Download(
        "Harvard General Inquirer",
        _on_github({"yjlo123/sentiment/7fcc5739376f51365f3edeb41de8f114ce7641a7": [_INQUIRER]}),
        lambda folder: (folder / _INQUIRER).read_bytes().splitlines()[1:],
        11_788,
    ),
    "devanagari": Download(
        "Hindi film reviews in Devanagari", {readers.DEVANAGARI: None}, readers.read_devanagari, 299
    ),
    "gurmukhi": Download(
        "Punjabi sentences in Gurmukhi", dict.fromkeys(readers.GURMUKHI), readers.read_gurmukhi, 606
    ),
    "wordnet": _nltk_corpus("WordNet 3.0", "wordnet", "data.adj", "data.noun"),
    "framenet": _nltk_corpus("FrameNet 1.7", "framenet_v17", "luIndex.xml"),
    "opinion-lexicon": _nltk_corpus(
        "Hu & Liu's opinion lexicon", "opinion_lexicon", "positive-words.txt", "negative-words.txt"
    ),
    "products": _nltk_corpus("Hu & Liu's product reviews", "product_reviews_1", "Canon_G3.txt"),
}

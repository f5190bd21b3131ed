"""Turn a document's words into terms for a classifier, by looking them up in a lexicon.

The lexicons are the General Inquirer, Hu & Liu's opinion lexicon, WordNet and FrameNet. None of
them ships with sitegen. Each is read when a method first needs it.
"""

from __future__ import annotations

import csv
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from sitegen.methods.features import NEGATIONS, NEGATIVE, POSITIVE, Feature, Features

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from sitegen.text import Document

NEGATION_WINDOW = 5
# The General Inquirer's columns, and the term for each. A word gets the first that applies.
_CATEGORIES = {
    "Positiv": POSITIVE,
    "Pleasur": POSITIVE,
    "Negativ": NEGATIVE,
    "Pain": NEGATIVE,
    "Negate": "NEGATE",
    "Yes": "YES",
    "No": "NO",
}
_OPPOSITE = {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE}
_PART_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_PAST_TAGS = ("VBD", "VBN")


def inquirer_words(document: Document) -> Sequence[str]:
    categories = _inquirer()
    return [word if word in categories else "" for word in document.words]


def inquirer_categories(document: Document) -> Sequence[str]:
    categories = _inquirer()
    return [categories.get(word, "") for word in document.words]


def adjective_polarities(document: Document) -> Sequence[str]:
    return [
        _polarity_through_wordnet(word) if tag.startswith("JJ") else ""
        for word, tag in zip(document.words, document.tags, strict=True)
    ]


def negated_polarities(document: Document) -> Sequence[str]:
    """Mark each adjective as positive or negative. A "not" up to five tokens before reverses it."""
    return [
        _OPPOSITE[polarity]
        if polarity and NEGATIONS & set(document.words[max(at - NEGATION_WINDOW, 0) : at])
        else polarity
        for at, polarity in enumerate(adjective_polarities(document))
    ]


def opinion_polarities(document: Document) -> Sequence[str]:
    polarities = _opinion_lexicon()
    return [polarities.get(word, "") for word in document.words]


def synsets(document: Document) -> Sequence[str]:
    return list(map(_first_sense, document.words, document.tags))


def frames(document: Document) -> Sequence[str]:
    commonest = _commonest_frames()
    return [commonest.get(lemma, "") for lemma in map(_lemma, document.words, document.tags)]


_LEXICONS: dict[Feature, tuple[str, ...]] = {
    inquirer_words: ("inquirer",),
    inquirer_categories: ("inquirer",),
    adjective_polarities: ("inquirer", "wordnet"),
    negated_polarities: ("inquirer", "wordnet"),
    opinion_polarities: ("opinion-lexicon",),
    synsets: ("wordnet",),
    frames: ("wordnet", "framenet"),
}


def lexicons_for(features: Features) -> tuple[str, ...]:
    """Return the names of the lexicons that must be downloaded before these functions can run."""
    return tuple(dict.fromkeys(name for each in features for name in _LEXICONS.get(each, ())))


@cache
def _polarity_through_wordnet(adjective: str) -> str:
    """Return POSITIVE, NEGATIVE or "" for an adjective, according to the General Inquirer.

    If the Inquirer does not list it, look up its WordNet synonyms, and then its similar words.
    """
    senses = _wordnet().synsets(adjective, "a")
    related = [other for sense in senses for other in sense.similar_tos() + sense.also_sees()]
    synonyms = [word for sense in senses for word in sense.lemma_names()]
    similar = [word for sense in related for word in sense.lemma_names()]
    for words in ([adjective], synonyms, similar):
        found = [_inquirer().get(word) for word in words]
        if balance := found.count(POSITIVE) - found.count(NEGATIVE):
            return POSITIVE if balance > 0 else NEGATIVE
    return ""


@cache
def _lemma(word: str, tag: str) -> str:
    """Return a word's base form and part of speech, as in "film.n", or "" if WordNet lacks it."""
    pos = _PART_OF_SPEECH.get(tag[:2])
    # WordNet's own `morphy` would take the past tense "saw" for the verb "to saw".
    lemma = (tag in _PAST_TAGS and _infinitive(word)) or (pos and _wordnet().morphy(word, pos))
    return f"{lemma}.{pos}" if lemma else ""


def _infinitive(past: str) -> str | None:
    """Return the infinitive of a past tense, such as "see" for "saw", or None."""
    endings = _wordnet().MORPHOLOGICAL_SUBSTITUTIONS["v"]
    regular = [past.removesuffix(old) + new for old, new in endings if past.endswith(old)]
    forms = _irregular_verbs().get(past, regular)
    return next((f for f in forms if f != past and _wordnet().morphy(f, "v") == f), None)


@cache
def _irregular_verbs() -> dict[str, list[str]]:
    with _wordnet().open("verb.exc") as lines:
        return {form: verbs for form, *verbs in map(str.split, lines)}


@cache
def _first_sense(word: str, tag: str) -> str:
    lemma = _lemma(word, tag)
    return lemma and str(_wordnet().synset(f"{lemma}.01").name())


@cache
def _inquirer() -> dict[str, str]:
    entries = list(csv.DictReader(_find("inquirer").read_text("utf-8").splitlines()))
    return {
        entry["Entry"].partition("#")[0].lower(): category
        for column, category in reversed(_CATEGORIES.items())
        for entry in entries
        if entry[column]
    }


@cache
def _opinion_lexicon() -> dict[str, str]:
    folder = _find("opinion-lexicon")
    return {
        line: polarity
        for polarity in (POSITIVE, NEGATIVE)
        for line in (folder / f"{polarity.lower()}-words.txt").read_text("latin-1").splitlines()
        if line and not line.startswith(";")
    }


@cache
def _commonest_frames() -> dict[str, str]:
    from xml.etree import ElementTree

    index = ElementTree.fromstring((_find("framenet") / "luIndex.xml").read_bytes())
    units = sorted(index.findall("{*}lu"), key=lambda unit: int(unit.get("numAnnotInstances", 0)))
    return {unit.attrib["name"].replace(".adv", ".r"): unit.attrib["frameName"] for unit in units}


@cache
def _wordnet() -> Any:
    import nltk

    # NLTK looks for corpora/wordnet, zipped or not, under each folder on its path.
    nltk.data.path.insert(0, str(_find("wordnet")).rpartition("corpora")[0])
    return nltk.corpus.wordnet


def _find(download: str) -> Traversable:
    from sitegen.datasets.fetching import find

    return find(download)

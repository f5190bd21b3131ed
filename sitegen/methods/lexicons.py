"""Features that look words up in the General Inquirer, Hu & Liu's lexicon, WordNet and FrameNet.

None of these ships with the package. Each is read when a method first needs it.
"""

import csv
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from importlib.resources.abc import Traversable
from typing import Any
from xml.etree import ElementTree

from sitegen.methods.swn import NEGATIONS
from sitegen.text import Document

POSITIVE, NEGATIVE = "POSITIVE", "NEGATIVE"
NEGATION_WINDOW = 5
# The Inquirer's columns in the paper's order of priority: a word counts under the first it has.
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


class Lexicons:
    def __init__(self, find: Callable[[str], Traversable]) -> None:
        """`find` gives the file or folder of a download, by its id."""
        self._find = find
        self._expand = cache(self._polarity_through_wordnet)
        self._synset = cache(self._first_sense)
        self._frame = cache(self._commonest_frame)

    def inquirer_words(self, document: Document) -> Sequence[str]:
        return [word if word in self._inquirer else "" for word in document.words]

    def inquirer_categories(self, document: Document) -> Sequence[str]:
        return [self._inquirer.get(word, "") for word in document.words]

    def adjective_polarities(self, document: Document) -> Sequence[str]:
        return [
            self._expand(word) if tag.startswith("JJ") else ""
            for word, tag in zip(document.words, document.tags, strict=True)
        ]

    def negated_polarities(self, document: Document) -> Sequence[str]:
        """Adjectives' polarities, reversed by a negation among the five tokens before."""
        return [
            _OPPOSITE[polarity]
            if polarity and NEGATIONS & set(document.words[max(at - NEGATION_WINDOW, 0) : at])
            else polarity
            for at, polarity in enumerate(self.adjective_polarities(document))
        ]

    def opinion_polarities(self, document: Document) -> Sequence[str]:
        return [self._opinions.get(word, "") for word in document.words]

    def synsets(self, document: Document) -> Sequence[str]:
        return list(map(self._synset, document.words, document.tags))

    def frames(self, document: Document) -> Sequence[str]:
        return list(map(self._frame, document.words, document.tags))

    def _polarity_through_wordnet(self, adjective: str) -> str:
        """Its own, or else that of most Inquirer words among its synonyms, or else of its kin."""
        senses = self._wordnet.synsets(adjective, "a")
        kin = [other for sense in senses for other in sense.similar_tos() + sense.also_sees()]
        synonyms, similar = ([w for s in ring for w in s.lemma_names()] for ring in (senses, kin))
        for words in ([adjective], synonyms, similar):
            found = [self._inquirer.get(word) for word in words]
            if lean := found.count(POSITIVE) - found.count(NEGATIVE):
                return POSITIVE if lean > 0 else NEGATIVE
        return ""

    def _lemma(self, word: str, tag: str) -> str:
        """As in "film.n", or "" for a word that WordNet lacks."""
        pos = _PART_OF_SPEECH.get(tag[:2])
        lemma = pos and self._wordnet.morphy(word, pos)
        return f"{lemma}.{pos}" if lemma else ""

    def _first_sense(self, word: str, tag: str) -> str:
        lemma = self._lemma(word, tag)
        return lemma and str(self._wordnet.synset(f"{lemma}.01").name())

    def _commonest_frame(self, word: str, tag: str) -> str:
        return self._frames.get(self._lemma(word, tag), "")

    @cached_property
    def _inquirer(self) -> dict[str, str]:
        entries = list(csv.DictReader(self._find("inquirer").read_text("utf-8").splitlines()))
        return {
            entry["Entry"].partition("#")[0].lower(): category
            for column, category in reversed(_CATEGORIES.items())
            for entry in entries
            if entry[column]
        }

    @cached_property
    def _opinions(self) -> dict[str, str]:
        folder = self._find("opinion-lexicon")
        return {
            line: polarity
            for polarity in (POSITIVE, NEGATIVE)
            for line in (folder / f"{polarity.lower()}-words.txt").read_text("latin-1").splitlines()
            if line and not line.startswith(";")
        }

    @cached_property
    def _frames(self) -> dict[str, str]:
        index = ElementTree.fromstring((self._find("framenet") / "luIndex.xml").read_bytes())
        units = sorted(index.findall("{*}lu"), key=lambda u: int(u.get("numAnnotInstances", 0)))
        return {u.attrib["name"].replace(".adv", ".r"): u.attrib["frameName"] for u in units}

    @cached_property
    def _wordnet(self) -> Any:
        import nltk

        # NLTK looks for corpora/wordnet, zipped or not, under each folder on its path.
        nltk.data.path.insert(0, str(self._find("wordnet")).rpartition("corpora")[0])
        return nltk.corpus.wordnet


def negations_and_inversions(document: Document) -> Sequence[str]:
    """Marks "not", and the modal of "should have been" or "could have had"."""
    words, tags = document.words, document.tags
    return [
        "NOT"
        if word in NEGATIONS
        else "INVERSION"
        if tags[at] == "MD" and {"have", "'ve"} & set(words[at + 1 : at + 3])
        else ""
        for at, word in enumerate(words)
    ]

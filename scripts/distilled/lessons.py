"""The student's training examples, from training splits only."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import NamedTuple

import numpy as np
from distilled.drills import drills
from nltk.corpus import opinion_lexicon, stopwords, subjectivity, wordnet

from sitegen.datasets.sentences import read_restaurants, read_trees
from sitegen.methods.swn import lexicon
from sitegen.model import Credits
from sitegen.profilers.targets import TargetFinder
from sitegen.site.matrix import Kind, parse_matrix
from sitegen.text import annotate
from sitegen.text.tokens import tokenise

VOCABULARY = 42_000
GRADES = [0.01, 0.08, 0.5, 0.92, 0.99]
# Words that a plot summary hardly ever has.
CRAFT_WORDS = {"i", "acting", "performances", "script", "dialogue", "editing", "cinematography"}
CRAFT_WORDS |= {"effects", "soundtrack", "pacing", "scenes", "sets", "costumes", "photography"}
RESTAURANT_DEV = 5  # every fifth training sentence is kept for development


class Lesson(NamedTuple):
    """A passage and a target from 0 to 1 for each head; NaN where we do not know."""

    words: list[str]
    positive: float = nan
    polar: float = nan
    subjective: float = nan


def words_of(text: str) -> list[str]:
    return [token.lower() for token in tokenise(text)[0]]


def from_treebank(folder: Path) -> Iterator[Lesson]:
    trees = read_trees(folder, "train")
    rng = random.Random(0)
    for text, grade in dict(phrase for tree in trees for phrase in tree).items():
        if grade != 2 or rng.random() < 0.4:
            yield Lesson(words_of(text), GRADES[grade], float(grade != 2))
    for text, grade in (tree[-1] for tree in trees):
        yield Lesson(words_of(text), GRADES[grade], 1.0 if grade != 2 else nan, 1.0)


def from_teacher(passages: list[str], log_odds: np.ndarray) -> Iterator[Lesson]:
    """The teacher knows no neutral class, so only its surest answers count as polar."""
    for text, odds in zip(passages, log_odds.tolist(), strict=True):
        words = words_of(text)
        polar = float(np.interp(abs(odds), [3, 6.5, 8.3], [0.15, 0.45, 1]))
        comment = polar > 0.6 and not CRAFT_WORDS.isdisjoint(words)
        yield Lesson(words, 1 / (1 + np.exp(-odds / 2)), polar, 1.0 if comment else nan)


def from_restaurants(folder: Path) -> Iterator[Lesson]:
    """Whole sentences of one polarity, and the parts of any sentence that name one aspect."""
    targets = {"positive": 0.98, "negative": 0.02, "neutral": 0.5}
    finder = TargetFinder(parse_matrix('extends = "restaurants"'), [])
    for number, (text, labels) in enumerate(read_restaurants(folder, "train")):
        polarities = {text: set(labels.values())}
        for part in annotate(re.split(r",? but |[,;] | and the | - ", text)):
            aspects = {t.aspect for t in finder.find(part, Credits()) if t.kind is Kind.TERM}
            if len(part.words) > 3 and aspects and aspects <= labels.keys():
                polarities.setdefault(part.text, {labels[aspect] for aspect in aspects})
        for passage, (polarity, *others) in polarities.items():
            if number % RESTAURANT_DEV and not others and polarity in targets:
                polar = float(polarity != "neutral")
                lesson = Lesson(words_of(passage), targets[polarity], polar, 1.0)
                yield from [lesson] * (5 if polarity == "negative" else 2)


def from_subjectivity(folder: Path) -> Iterator[Lesson]:
    """Plot summaries and critics' sentences, whole and in parts, less any that SST holds out."""
    held_out = [tree[-1][0] for split in ("dev", "test") for tree in read_trees(folder, split)]
    banned = {run for text in held_out for run in _letter_runs(text)}
    for category, subjective in (("obj", 0.0), ("subj", 1.0)):
        for text in map(" ".join, subjectivity.sents(categories=category)):
            if banned.isdisjoint(_letter_runs(text)):
                parts = {text, *(part for part in text.split(" , ") if part.count(" ") > 4)}
                for part in sorted(parts):
                    yield from [Lesson(words_of(part), subjective=subjective)] * (
                        2 - int(subjective)
                    )


def from_lexicon() -> Iterator[Lesson]:
    for words, target in ((opinion_lexicon.positive(), 0.92), (opinion_lexicon.negative(), 0.08)):
        yield from (Lesson(words_of(word), target, 0.8) for word in words)
        for word in _adjectives(words):
            yield Lesson(words_of(f"the scenes are {word}"), target, 0.9, 1.0)


def from_drills() -> Iterator[Lesson]:
    good, bad = _adjectives(opinion_lexicon.positive()), _adjectives(opinion_lexicon.negative())
    for text, sign in drills(42_000, good, bad):
        yield Lesson(words_of(text), 0.5 + 0.48 * sign, abs(sign), 1.0 if sign else nan)


def function_words(vocabulary: list[str]) -> tuple[list[str], list[str]]:
    """Other languages' function words: those that English lacks, and those that it has too."""
    english = {*stopwords.words("english"), *vocabulary[:1000], "ai", "wo", "im", "till", "ought"}

    def in_use(word: str) -> bool:
        lemmas = (lemma for synset in wordnet.synsets(word) for lemma in synset.lemmas())
        forms = {word, word.removesuffix("s"), wordnet.morphy(word, "v")}
        return len(word) > 2 and any(lemma.count() for lemma in lemmas if lemma.name() in forms)

    languages = set(stopwords.fileids()) - {"english", "hinglish"}
    others = {w for name in languages for w in stopwords.words(name) if w.isascii() and w.isalpha()}
    shared = {word for word in others if word in english or len(word) == 1 or in_use(word)}
    return sorted(others - shared), sorted(shared)


def choose_vocabulary(texts: list[str], lessons: list[Lesson]) -> list[str]:
    """The commonest words. A word of a labelled lesson counts for more, so the lexicon is in."""
    counts = Counter(word for text in texts for word in words_of(text))
    for word in {word for lesson in lessons if lesson.polar >= 0 for word in lesson.words}:
        counts[word] += 5
    plain = [word for word in counts if not re.search(r"([a-z])\1\1", word)]  # no "sooo"
    return ["", *sorted(plain, key=lambda word: (-counts[word], word))[: VOCABULARY - 1]]


def _letter_runs(text: str) -> set[str]:
    letters = "".join(filter(str.isalpha, text.lower()))
    return {letters[:30], letters[-30:]}


def _adjectives(words: list[str]) -> list[str]:
    return [word for word in words if lexicon()["a"].get(word)]

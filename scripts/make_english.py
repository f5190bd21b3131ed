"""Regenerate sitegen/data/english.npz: for each word, the log-odds that its text is English.

    python -m nltk.downloader stopwords
    python scripts/make_english.py DATASETS_FOLDER

Letterboxd's notes come in many languages. Those whose function words leave no doubt are the
examples, along with IMDb's reviews for English and NLTK's stop lists for the rarer languages.
"""

import sys
from collections import Counter
from math import log
from pathlib import Path

import numpy as np
from distilled.corpus import read_corpus
from nltk.corpus import stopwords

from sitegen.support.arrays import pack_words, save_arrays
from sitegen.support.resources import DATA
from sitegen.text.tokens import tokenise

LEAST_COUNT = 3
STOP_WORD_COUNT = 10  # as if each stop word had been seen so often
FLOOR = 3e-7  # the rate of a word that was never seen
LOWEST, HIGHEST = -3.0, 2.0


def main(folder: Path) -> None:
    corpus = read_corpus(folder)
    languages = [name for name in stopwords.fileids() if "glish" not in name]
    english_stops = set(stopwords.words("english"))
    foreign_stops = set(stopwords.words(languages))
    reviews, notes, foreign = Counter(), Counter(), Counter()
    ours, theirs = english_stops - foreign_stops, foreign_stops - english_stops
    for review in corpus.labelled + corpus.unlabelled:
        words = [token.lower() for token in tokenise(review.text)[0] if token[0].isalpha()]
        signs_for, signs_against = len(ours.intersection(words)), len(theirs.intersection(words))
        if review.kind in ("imdb", "critics"):
            reviews.update(words)
        elif signs_for > signs_against:
            notes.update(words)
        elif signs_against >= 3 + 3 * signs_for:
            foreign.update(words)
    foreign.update(dict.fromkeys(foreign_stops, STOP_WORD_COUNT))
    totals = reviews.total(), notes.total(), foreign.total()

    def log_odds(word: str) -> float:
        # The higher of the two rates, or a name that fills notes in every language looks foreign.
        english = max(reviews[word] / totals[0], notes[word] / totals[1])
        ratio = log((english + FLOOR) / (max(foreign[word] - 1, 0) / totals[2] + FLOOR))
        return min(max(ratio, LOWEST), HIGHEST)

    seen = reviews + notes + foreign
    words = sorted(word for word in seen if seen[word] >= LEAST_COUNT and word[0].isalpha())
    tenths = np.array([round(10 * log_odds(word)) for word in words], np.int8)
    save_arrays(DATA / "english.npz", {"words": pack_words(words), "tenths": tenths})


if __name__ == "__main__":
    main(Path(sys.argv[1]))

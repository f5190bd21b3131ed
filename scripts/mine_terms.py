"""List the nouns that reviewers judge most often and the shipped matrix does not have.

    python scripts/mine_terms.py DATASETS_FOLDER

A noun is judged where it stands in "the NOUN is ADJECTIVE" with an adjective that SentiWordNet
scores. Only aclImdb's training half is read.
"""

import sys
from collections import Counter
from pathlib import Path

from sitegen.datasets.imdb import read_imdb, training_half
from sitegen.methods.swn import lexicon
from sitegen.site.matrix import parse_matrix
from sitegen.text import annotate


def main(folder: Path) -> None:
    known = {entry.phrase + plural for entry in parse_matrix().entries for plural in ("", "s")}
    judged: Counter[str] = Counter()
    for document in annotate([review.text for review in training_half(read_imdb(folder))]):
        words = document.words
        for at, word in enumerate(words):
            if word in ("is", "was", "are", "were") and "the" in (lead := words[at - 3 : at - 1]):
                noun = words[at - 2 + lead.index("the") : at]
                if any(abs(lexicon()["a"].get(w, 0)) > 0.2 for w in words[at + 1 : at + 3]):
                    judged[" ".join(noun)] += known.isdisjoint([" ".join(noun), noun[-1]])
    print(", ".join(f"{noun} {count}" for noun, count in judged.most_common(250)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

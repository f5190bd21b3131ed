"""Regenerate nb.npz and svm.npz of sitegen/data/ from aclImdb's training half.

sitegen datasets fetch aclImdb
python scripts/make_shipped_models.py
"""

from sitegen.methods.catalog import LEARNERS
from sitegen.methods.pretrained import train_on_imdb
from sitegen.support.arrays import save_arrays
from sitegen.support.resources import DATA

if __name__ == "__main__":
    for learner in LEARNERS.values():
        if learner.shipped:
            save_arrays(DATA / learner.shipped, train_on_imdb(learner))

"""Regenerate nb.npz and svm.npz of sitegen/data/ from aclImdb's training half.

sitegen datasets fetch aclImdb
python scripts/make_shipped_models.py
"""

from sitegen.methods.catalog import SHIPPED
from sitegen.methods.loading import fit_to_imdb
from sitegen.methods.registry import WORD_LEARNERS
from sitegen.support.arrays import save_arrays
from sitegen.support.resources import DATA

if __name__ == "__main__":
    learners = {method: WORD_LEARNERS[method] for method in SHIPPED}
    for method, model in fit_to_imdb(learners):
        save_arrays(DATA / f"{method}.npz", model.arrays())

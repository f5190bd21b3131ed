"""Train a method on IMDb's reviews when a site first uses it, and cache the model."""

import sys
from pathlib import Path
from zipfile import is_zipfile

import numpy as np
from filelock import FileLock

from sitegen.cache.store import Cache
from sitegen.methods.recipes import TRAINING_DATA, Learner
from sitegen.support.arrays import Arrays, save_arrays
from sitegen.support.atomic import replacing
from sitegen.support.digests import analysis_digest, key_of


def cached_model(method: str, learner: Learner, root: Path) -> Path:
    """Return the path of a method's trained model in the site's cache, training it if it is absent.

    A lock makes other processes wait, so that the model is trained only once.
    """
    from sitegen.datasets import fetching

    cache = Cache(root)
    key = key_of(analysis_digest(), [*map(fetching.fingerprint, learner.downloads)])
    file = cache.model_file(method, key)
    cache.create()
    with FileLock(cache.folder / "models.lock"):
        if not is_zipfile(file):
            fetching.check_undamaged(learner.downloads)
            print(f"Training {method} on {TRAINING_DATA}, once: about a minute.", file=sys.stderr)
            with replacing(file) as partial:
                save_arrays(partial, train_on_imdb(learner))
    return file


def train_on_imdb(learner: Learner) -> Arrays:
    from sitegen.datasets import labelled
    from sitegen.methods.counts import annotate_lazily, count
    from sitegen.methods.fitting import fit

    examples = labelled.read_dataset("aclImdb-training")
    counts = count(learner.features, annotate_lazily([example.text for example in examples]))
    return fit(learner, counts, np.array([example.positive for example in examples])).arrays(counts)

"""The methods that a site has chosen, ready to score."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sitegen.config import Config
from sitegen.evaluation.fetching import datasets_folder

if TYPE_CHECKING:
    from sitegen.methods.base import Method
    from sitegen.methods.trainable import Model, Trainable


def load_methods(config: Config, root: Path) -> dict[str, "Method"]:
    from sitegen.methods.lexicons import Lexicons
    from sitegen.methods.registry import ready_method
    from sitegen.methods.trainable import Trainable

    lexicons = Lexicons(datasets_folder().joinpath)
    methods = {method: ready_method(method, config.swn, lexicons) for method in config.method_ids}
    return {name: method for name, method in methods.items() if not isinstance(method, Trainable)}


def digest_methods(config: Config, root: Path) -> str:
    return ""


def fit_to_imdb(learners: dict[str, "Trainable"]) -> Iterator[tuple[str, "Model"]]:
    import numpy as np

    from sitegen.evaluation.imdb import read_imdb, training_half
    from sitegen.methods.counts import count
    from sitegen.text import annotate

    reviews = training_half(read_imdb(datasets_folder()))
    documents = annotate([review.text for review in reviews])
    positive = np.array([review.positive for review in reviews])
    for method, learner in learners.items():
        yield method, learner.fit(count(learner.features, documents), positive)

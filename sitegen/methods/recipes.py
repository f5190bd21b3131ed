"""Recipes: records that say what kind of model a method is. `loading.py` makes the models.

Every build imports this module, so it imports NumPy only when a model is restored.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from sitegen.methods.lexicons import lexicons_for

if TYPE_CHECKING:
    from sitegen.methods.base import Method
    from sitegen.methods.features import Features
    from sitegen.site.settings import Config
    from sitegen.support.arrays import Arrays

SEED = 0
MODEL_FILE = "own-model.npz"
TRAINING_DATA = "aclImdb"  # the public reviews that a build trains its classifiers on

ClassifierName = Literal[
    "naive Bayes",
    "complement Bayes",
    "SVM",
    "balanced SVM",
    "interpolated SVM",
    "threshold",
    "forest",
]
WeightingName = Literal["counts", "range", "tf-idf", "ratios"]


class Recipe:
    """Says how a method is made, and what it needs, without loading any model."""

    @property
    def lexicons(self) -> tuple[str, ...]:
        """The lexicons that this method looks words up in, by their names in `sitegen datasets`."""
        return ()

    @property
    def downloads(self) -> tuple[str, ...]:
        """Everything that must be downloaded before a site can be built with this method."""
        return self.lexicons

    def reads_any_language(self, config: Config) -> bool:
        return False


@dataclass(frozen=True)
class Learner(Recipe):
    """A classifier that learns from counts of terms. A build trains it on IMDb's reviews."""

    features: Features
    classifier: ClassifierName | Callable[..., Any]  # a name, or a function as in classifiers.py
    weighting: WeightingName = "counts"
    top: int | None = None  # if set, only this number of the commonest terms is used
    shipped: str | None = None  # the file in sitegen/data with the trained model

    @property
    def lexicons(self) -> tuple[str, ...]:
        return lexicons_for(self.features)

    @property
    def downloads(self) -> tuple[str, ...]:
        return self.lexicons if self.shipped else (*self.lexicons, TRAINING_DATA)

    def restore(self, arrays: Arrays) -> Method:
        """Make a usable model from the arrays that were saved when this classifier was trained."""
        from sitegen.methods.forest import ForestModel
        from sitegen.methods.linear import LinearModel
        from sitegen.support.arrays import word_numbers

        if "weights" not in arrays:
            return ForestModel(self.features, arrays)
        return LinearModel(
            self.features,
            word_numbers(arrays["terms"]),
            arrays["scale"],
            arrays["weights"],
            float(arrays["bias"]),
            binary=self.weighting == "ratios",
            normalised=self.weighting == "tf-idf",
        )


@dataclass(frozen=True)
class WordCount(Recipe):
    """The number of words that a lexicon calls positive, minus the number it calls negative."""

    features: Features

    @property
    def lexicons(self) -> tuple[str, ...]:
        return lexicons_for(self.features)


@dataclass(frozen=True)
class SentiWordNetSum(Recipe):
    """The sum of the SentiWordNet scores of a text's adjectives, and perhaps of other words."""

    adverbs: bool = False
    verbs: bool = False


class DistilledModel(Recipe):
    """The default model: a small neural network that ships with sitegen."""


class HuggingFaceModel(Recipe):
    """The Hugging Face classifier that sitegen.toml names under [neural]."""

    def reads_any_language(self, config: Config) -> bool:
        return config.neural.any_language


class SiteModel(Recipe):
    """The model that `sitegen train` wrote into the site's folder."""

    def reads_any_language(self, config: Config) -> bool:
        return True

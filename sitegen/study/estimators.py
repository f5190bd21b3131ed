"""Cross-validate any scikit-learn estimator, and offer our methods as scikit-learn estimators."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from sitegen.datasets import fetching
from sitegen.datasets.readers import Example
from sitegen.errors import Problem, SiteError
from sitegen.methods.catalog import LEARNERS, PUBLIC_METHODS, RECIPES
from sitegen.methods.peers import TOOLS
from sitegen.model import DISTILLED
from sitegen.site.settings import Config, SentiWordNetWeights
from sitegen.sources.ratings import parse_label
from sitegen.study.arguments import checked_texts, column, label_sides, labelled_examples
from sitegen.study.corpus import Corpus, Setup
from sitegen.support.arrays import Floats

Estimator = Any  # an object with scikit-learn's `fit` and `predict`, which takes a list of texts
_SCORES = {"positive": 1.0, "negative": -1.0, "mixed": 0.0}
_WEIGHTS = SentiWordNetWeights()


class MethodClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One of sitegen's methods as a scikit-learn classifier of texts.

    `fit` trains a new model if the method can learn. Otherwise it only records the two labels.
    """

    def __init__(
        self,
        method: str = DISTILLED,
        adverb_weight: float = _WEIGHTS.adverb_weight,
        verb_weight: float = _WEIGHTS.verb_weight,
    ) -> None:
        self.method = method
        self.adverb_weight = adverb_weight
        self.verb_weight = verb_weight

    def fit(self, texts: Iterable[str], y: Iterable[Any]) -> Self:
        """Learn from texts and their labels, which have two values such as "pos" and "neg"."""
        check_method(self.method)
        labels = column(y, "label")
        corpus = Corpus(labelled_examples(texts, labels))
        self.classes_ = np.unique(labels)
        self.positive_index_ = int(label_sides(labels)[self.classes_[1]])
        self.model_ = corpus.train(LEARNERS[self.method]) if self.method in LEARNERS else None
        return self

    def predict(self, texts: Iterable[str]) -> NDArray[Any]:
        """Return a label for each text. A text whose score is 0 gets the negative label."""
        is_positive = self._scores(texts) > 0
        positive, negative = self.positive_index_, 1 - self.positive_index_
        labels: NDArray[Any] = self.classes_[np.where(is_positive, positive, negative)]
        return labels

    def decision_function(self, texts: Iterable[str]) -> Floats:
        """Return the method's scores. As in scikit-learn, a high one stands for `classes_[1]`."""
        scores = self._scores(texts)
        return scores if self.positive_index_ else -scores

    def _scores(self, texts: Iterable[str]) -> Floats:
        check_is_fitted(self)
        corpus = Corpus([Example(text, positive=False) for text in checked_texts(texts)])
        if self.model_:
            return corpus.scores(self.model_)
        weights = SentiWordNetWeights(
            adverb_weight=self.adverb_weight, verb_weight=self.verb_weight
        )
        return Setup(Config(swn=weights), {}).scores(corpus, self.method)


def estimator_scores(estimator: Estimator, corpus: Corpus, labels: Sequence[Any]) -> Floats:
    """Cross-validate a user's estimator. Return 1, −1 or 0 (for "neutral") for each text.

    The estimator gets `labels` unchanged, since a setting like `class_weight` may use them.
    """
    texts = np.array([example.text for example in corpus.examples], dtype=object)
    targets, sides = np.array(labels), label_sides(labels)
    scores = np.zeros(len(texts))
    for fold in np.unique(corpus.folds):
        held = corpus.folds == fold
        model = clone(estimator, safe=False)
        model.fit(texts[~held].tolist(), targets[~held])
        predicted = [_score_of(label, sides) for label in model.predict(texts[held].tolist())]
        if len(predicted) != held.sum():
            raise ValueError(f"`predict` gave {len(predicted)} labels for {held.sum()} texts")
        scores[held] = predicted
    return scores


def is_estimator(value: object) -> bool:
    """Whether a value is an object with `fit` and `predict`, and not the class of one."""
    return hasattr(value, "fit") and hasattr(value, "predict") and not isinstance(value, type)


def check_method(method: str) -> None:
    """Raise ValueError if no method has this id, and SiteError if it lacks a package or lexicon."""
    if method not in PUBLIC_METHODS:
        raise ValueError(f"There is no method {method!r}. Choose from {', '.join(PUBLIC_METHODS)}")
    if method in TOOLS and not TOOLS[method].is_installed():
        fix = "Install sitegen with the extra `peers`"
        raise SiteError(Problem("", f"The method '{method}' needs {TOOLS[method].package}", fix))
    if absent := fetching.missing(RECIPES[method].lexicons):
        cause = f"The method '{method}' needs data that is not here"
        raise SiteError(Problem("", cause, fetching.advice(absent)))


def _score_of(predicted: Any, sides: Mapping[Any, bool]) -> float:
    if predicted in sides:
        return 1.0 if sides[predicted] else -1.0
    if polarity := parse_label(str(predicted)):
        return _SCORES[polarity]
    raise ValueError(f"`predict` gave {predicted}, which is none of the labels and not 'neutral'")

"""Every method by its id. `sitegen.methods.catalog` describes them."""

from functools import cache

from sitegen.methods.base import Method
from sitegen.methods.catalog import SHIPPED
from sitegen.methods.counts import bigrams, unigrams
from sitegen.methods.forest import Forest
from sitegen.methods.lexicons import Lexicons, negations_and_inversions
from sitegen.methods.linear import (
    RANGE,
    RATIOS,
    TF_IDF,
    Linear,
    complement_bayes,
    interpolated_svm,
    naive_bayes,
    svm,
)
from sitegen.methods.swn import SentiWordNet
from sitegen.methods.tally import ThresholdTally, tally
from sitegen.methods.trainable import Trainable
from sitegen.model import DISTILLED
from sitegen.site.settings import SentiWordNet as Weights
from sitegen.support.arrays import load_arrays
from sitegen.support.resources import DATA

# These read nothing but the words, so they suit any language.
WORD_LEARNERS: dict[str, Trainable] = {
    "nb": Linear((unigrams,), naive_bayes),
    "svm": Linear((unigrams,), svm, TF_IDF),
    "svm-top500": Linear((unigrams,), svm, RANGE, top=500),
    "cnb-top500": Linear((unigrams,), complement_bayes, top=500),
    "forest": Forest((unigrams,)),
    "nb-bigram": Linear((bigrams,), naive_bayes),
    "nb-unibigram": Linear((unigrams, bigrams), naive_bayes),
    "nbsvm": Linear((unigrams, bigrams), interpolated_svm, RATIOS),
}


def published_methods(weights: Weights, lexicons: Lexicons) -> dict[str, Method | Trainable]:
    """The methods of the papers, none of them yet trained."""
    rules = (lexicons.inquirer_categories, negations_and_inversions)
    return {
        **WORD_LEARNERS,
        "swn-adj": SentiWordNet(),
        "swn-aac": SentiWordNet(weights.adverb_weight),
        "swn-aaavc": SentiWordNet(weights.adverb_weight, weights.verb_weight),
        "svm-inquirer": Linear((lexicons.inquirer_words,), svm, RANGE),
        "cnb-inquirer": Linear((lexicons.inquirer_words,), complement_bayes),
        "inquirer-count": tally((lexicons.inquirer_categories,)),
        "inquirer-wordnet": tally((lexicons.adjective_polarities,)),
        "inquirer-negation": ThresholdTally((lexicons.negated_polarities,)),
        "svm-rules": Linear(rules, svm, RANGE),
        "cnb-rules": Linear(rules, complement_bayes),
        "nb-synsets": Linear((lexicons.synsets,), naive_bayes),
        "nb-frames": Linear((lexicons.frames,), naive_bayes),
        "nb-semantic": Linear((unigrams, lexicons.synsets, lexicons.frames), naive_bayes),
        "huliu-count": tally((lexicons.opinion_polarities,)),
    }


def ready_method(method: str, weights: Weights, lexicons: Lexicons) -> Method | Trainable:
    """A method with the weights that the package has for it, if it has any."""
    if method in (DISTILLED, *SHIPPED):
        return _shipped(method)
    return published_methods(weights, lexicons)[method]


@cache
def _shipped(method: str) -> Method:
    if method == DISTILLED:
        from sitegen.methods.distilled import Distilled

        return Distilled()
    return WORD_LEARNERS[method].restore(load_arrays(DATA / f"{method}.npz"))

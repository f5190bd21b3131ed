"""Map each method's id to the kind of model that the method uses.

The methods' names and descriptions are in `site/methods.py`.
"""

from sitegen.methods import lexicons
from sitegen.methods.features import bigrams, negations_and_inversions, unigrams
from sitegen.methods.peers import TOOLS
from sitegen.methods.recipes import (
    DistilledModel,
    HuggingFaceModel,
    Learner,
    Recipe,
    SentiWordNetSum,
    SiteModel,
    WordCount,
)
from sitegen.model import DISTILLED
from sitegen.site.methods import NEURAL, OWN

_RULES = (lexicons.inquirer_categories, negations_and_inversions)

RECIPES: dict[str, Recipe] = {
    DISTILLED: DistilledModel(),
    "nb": Learner((unigrams,), "naive Bayes", shipped="nb.npz"),
    "svm": Learner((unigrams,), "SVM", "tf-idf", shipped="svm.npz"),
    "swn-adj": SentiWordNetSum(),
    "swn-aac": SentiWordNetSum(adverbs=True),
    "swn-aaavc": SentiWordNetSum(adverbs=True, verbs=True),
    "svm-top500": Learner((unigrams,), "SVM", "range", top=500),
    "cnb-top500": Learner((unigrams,), "complement Bayes", top=500),
    "svm-inquirer": Learner((lexicons.inquirer_words,), "SVM", "range"),
    "cnb-inquirer": Learner((lexicons.inquirer_words,), "complement Bayes"),
    "inquirer-count": WordCount((lexicons.inquirer_categories,)),
    "inquirer-wordnet": WordCount((lexicons.adjective_polarities,)),
    "inquirer-negation": Learner((lexicons.negated_polarities,), "threshold"),
    "svm-rules": Learner(_RULES, "SVM", "range"),
    "cnb-rules": Learner(_RULES, "complement Bayes"),
    "nb-bigram": Learner((bigrams,), "naive Bayes"),
    "nb-unibigram": Learner((unigrams, bigrams), "naive Bayes"),
    "nb-synsets": Learner((lexicons.synsets,), "naive Bayes"),
    "nb-frames": Learner((lexicons.frames,), "naive Bayes"),
    "nb-semantic": Learner((unigrams, lexicons.synsets, lexicons.frames), "naive Bayes"),
    "huliu-count": WordCount((lexicons.opinion_polarities,)),
    "forest": Learner((unigrams,), "forest"),
    "nbsvm": Learner((unigrams, bigrams), "interpolated SVM", "ratios"),
    NEURAL: HuggingFaceModel(),
    OWN: SiteModel(),
    **TOOLS,
}
# The methods that can be trained again on any labelled texts.
LEARNERS = {method: recipe for method, recipe in RECIPES.items() if isinstance(recipe, Learner)}
# The methods that can be measured without a site. `own` is a file in a site's folder.
PUBLIC_METHODS = tuple(method for method in RECIPES if method != OWN)

"""Repeat each paper's own experiment, and record our figure beside the published one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.svm import SVC

from sitegen.datasets.labelled import balanced_sample
from sitegen.methods import lexicons
from sitegen.methods.base import Method
from sitegen.methods.catalog import LEARNERS
from sitegen.methods.classifiers import Hyperplane, random_forest
from sitegen.methods.counts import Counts, count
from sitegen.methods.features import Feature, unigrams
from sitegen.methods.linear import word_count
from sitegen.methods.recipes import SEED, Learner
from sitegen.site.results import Replication, Results, Trial
from sitegen.study.corpus import Corpus, Setup, measure_as_in_papers
from sitegen.support.arrays import Flags
from sitegen.support.metrics import Figures
from sitegen.text import Document

SEEDS = range(11)  # for experiments that depend on chance; an odd number gives a median run
JAVA_MEMORY = 1000  # the number of documents that the Java classifier remembers by default
# For each method: how many reviews of each class of D2 it learns from, and its published accuracy
# on the other film reviews and on the product reviews.
FILM_TO_PRODUCT = {
    "svm-top500": (500, 0.76, 0.65),
    "cnb-top500": (500, 0.80, 0.68),
    "svm-inquirer": (500, 0.76, 0.65),
    "cnb-inquirer": (500, 0.81, 0.68),
    "svm-rules": (750, 0.73, 0.65),
    "cnb-rules": (750, 0.64, 0.66),
}
# For each set of features: the published F1 with counts, and with tf-idf.
SEMANTIC_SETS = {
    "words": (0.7997, 0.7956),
    "synsets": (0.8064, 0.7927),
    "frames": (0.7830, 0.7897),
    "synsets + frames": (0.7981, 0.7948),
    "words + synsets": (0.7969, 0.7957),
    "words + frames": (0.7979, 0.7957),
    "words + synsets + frames": (0.7965, 0.7965),
}


def film_to_product(setup: Setup) -> Results:
    """Train on part of the film reviews, and test on the rest and on product reviews."""
    films, products = setup.corpus("D2"), setup.corpus("products")
    # Number the reviews within each class, because the paper trains on the first ones of each.
    place = np.where(films.positive, films.positive.cumsum(), (~films.positive).cumsum())

    def trials_of(method: str, learner: Learner, variant: str = "") -> Iterator[Trial]:
        learned, on_films, on_products = FILM_TO_PRODUCT[method]
        rest = place > learned
        model = films.train(learner, ~rest)
        found = measure_as_in_papers(films.positive[rest], films.scores(model)[rest])
        yield Trial(method, f"films{variant}", on_films, found)
        yield Trial(method, f"products{variant}", on_products, _figures(products, model))

    trials = [trial for name in FILM_TO_PRODUCT for trial in trials_of(name, LEARNERS[name])]
    stopped = replace(LEARNERS["cnb-top500"], features=(_without_stop_words(unigrams),))
    trials += trials_of("cnb-top500", stopped, ", no stop words")
    return _replication("film-to-product", trials)


def inquirer_counting(setup: Setup) -> Results:
    """Repeat a published experiment that judges film reviews by counting a lexicon's words."""
    films = setup.corpus("D2")
    above_five = word_count((lexicons.negated_polarities,), threshold=5.5)
    systems = [
        ("inquirer-count", "above 0", 0.58, setup.load("inquirer-count")),
        ("inquirer-wordnet", "above 0", 0.55, setup.load("inquirer-wordnet")),
        ("inquirer-negation", "above 5", 0.67, above_five),
    ]
    trials = (
        Trial(name, rule, figure, _figures(films, run)) for name, rule, figure, run in systems
    )
    return _replication("inquirer-counting", trials)


def semantic_features(setup: Setup) -> Results:
    """Cross-validate naive Bayes on each mix of words, WordNet senses and FrameNet frames."""
    reviews = setup.corpus("aclImdb-5000")
    kinds = {"words": unigrams, "synsets": lexicons.synsets, "frames": lexicons.frames}
    features = {kind: _without_stop_words(feature) for kind, feature in kinds.items()}
    trials = []
    for name, (on_counts, on_tf_idf) in SEMANTIC_SETS.items():
        chosen = tuple(features[kind] for kind in name.split(" + "))
        settings = [
            ("counts", on_counts, Learner(chosen, "naive Bayes")),
            ("tf-idf", on_tf_idf, Learner(chosen, "naive Bayes", "tf-idf")),
            ("their classifier", on_counts, Learner(chosen, java_bayes)),
        ]
        if name == "words":
            remembering = Learner(chosen, partial(java_bayes, memory=None))
            settings.append(("their classifier, forgetting nothing", on_counts, remembering))
        for setting, published, learner in settings:
            trials.append(Trial(name.capitalize(), setting, published, _figures(reviews, learner)))
    return _replication("semantic-features", trials)


def java_bayes(counts: Counts, positive: Flags, memory: int | None = JAVA_MEMORY) -> Hyperplane:
    """Fit naive Bayes as ptnplanet's Java library does, to repeat a study that used the library.

    The study is the one on frame semantics (see its footnote 8). The library keeps only the last
    `memory` documents, so a random sample of that size is used here. It estimates P(class | term) =
    (½ + the term's count in the class) / (1 + its count in both classes).
    """
    kept = np.random.RandomState(SEED).permutation(len(positive))[:memory]
    praise, blame = kept[positive[kept]], kept[~positive[kept]]
    odds = (0.5 + counts.rows(praise).totals()) / (0.5 + counts.rows(blame).totals())
    return Hyperplane(np.log(odds), np.log(len(praise) / len(blame)))


def cornell_to_imdb(setup: Setup) -> Results:
    """Train on Cornell's long reviews and test on 400 short ones from IMDb, as Lin 2015 does."""
    imdb, films = setup.corpus("aclImdb-400"), setup.corpus("D2")
    forest = LEARNERS["forest"]
    forests = (replace(forest, classifier=partial(random_forest, seed=seed)) for seed in SEEDS)
    runs = [_figures(imdb, films.train(seeded)) for seeded in forests]
    trials = [
        Trial("huliu-count", "D2", 0.65, _figures(films, setup.load("huliu-count"))),
        _median_trial("forest", "D2 to IMDb", 0.69, runs),
        Trial("svm", "D2 to IMDb", 0.54, _figures(imdb, films.train(LEARNERS["svm"]))),
        Trial("Radial SVM on raw counts", "D2 to IMDb", 0.54, _radial_svm(films, imdb)),
    ]
    return _replication("cornell-to-imdb", trials)


def _radial_svm(training: Corpus, test: Corpus) -> Figures:
    """Train and test an SVM with a radial kernel on unscaled word counts, as Lin 2015 does."""
    counts = count((unigrams,), training.documents + test.documents)
    seen = np.arange(counts.matrix.shape[0]) < len(training.examples)
    matrix = counts.columns(counts.rows(seen).totals() > 0).matrix
    radial = SVC(C=5, gamma="auto").fit(matrix[seen], training.positive)
    return measure_as_in_papers(test.positive, radial.decision_function(matrix[~seen]))


def indic_scripts(setup: Setup) -> Results:
    """Compare single words with word pairs on Hindi and Punjabi texts, as Sharma's paper does."""
    hindi, punjabi = setup.corpus("devanagari"), setup.corpus("gurmukhi")
    size = 2 * min(hindi.positive.sum(), (~hindi.positive).sum())
    balanced = [Corpus(balanced_sample(hindi.examples, size, seed)) for seed in SEEDS]
    systems = {"nb": None, "nb-bigram": None, "nb-unibigram": 0.75}
    trials = []
    for setting, corpora in (
        ("Devanagari", [hindi]),
        ("Devanagari, balanced", balanced),
        ("Gurmukhi", [punjabi]),
    ):
        for method, published in systems.items():
            runs = [_figures(corpus, LEARNERS[method]) for corpus in corpora]
            trials.append(_median_trial(method, setting, published, runs))
    return _replication("indic-scripts", trials)


def _without_stop_words(feature: Feature) -> Feature:
    def filtered(document: Document) -> Sequence[str]:
        terms = zip(document.words, feature(document), strict=True)
        return ["" if word in ENGLISH_STOP_WORDS else term for word, term in terms]

    return filtered


def _figures(corpus: Corpus, method: Method | Learner) -> Figures:
    return measure_as_in_papers(corpus.positive, corpus.scores(method))


def _median_trial(system: str, setting: str, published: float | None, runs: list[Figures]) -> Trial:
    median = sorted(runs, key=lambda run: run.accuracy)[len(runs) // 2]
    accuracies = tuple(run.accuracy for run in runs) if len(runs) > 1 else ()
    return Trial(system, setting, published, median, accuracies)


def _replication(name: str, trials: Iterable[Trial]) -> Results:
    return Results(replications=(Replication(name, tuple(trials)),))

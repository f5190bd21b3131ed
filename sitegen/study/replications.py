"""Each paper's own experiment, with the figure that the paper published."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from sitegen.methods.base import Method
from sitegen.methods.counts import Feature, count, unigrams
from sitegen.methods.linear import COUNTS, TF_IDF, Linear, as_matrix, naive_bayes
from sitegen.methods.tally import tally
from sitegen.methods.trainable import Trainable
from sitegen.site.results import Replication, Results, Trial
from sitegen.study.bench import Bench, Corpus
from sitegen.study.experiments import as_the_paper_counts
from sitegen.text import Document

# Method: reviews of each class of D2 to learn from, and accuracy on the rest and on products.
FILM_TO_PRODUCT = {
    "svm-top500": (500, 0.76, 0.65),
    "cnb-top500": (500, 0.80, 0.68),
    "svm-inquirer": (500, 0.76, 0.65),
    "cnb-inquirer": (500, 0.81, 0.68),
    "svm-rules": (750, 0.73, 0.65),
    "cnb-rules": (750, 0.64, 0.66),
}
# Features: F1 on counts, and on tf-idf.
SEMANTIC_SETS = {
    "words": (0.7997, 0.7956),
    "synsets": (0.8064, 0.7927),
    "frames": (0.7830, 0.7897),
    "synsets + frames": (0.7981, 0.7948),
    "words + synsets": (0.7969, 0.7957),
    "words + frames": (0.7979, 0.7957),
    "words + synsets + frames": (0.7965, 0.7965),
}


def film_to_product(bench: Bench) -> Results:
    films, products = bench.corpus("D2"), bench.corpus("products")
    # The files of each class are numbered, and the paper learns from the first of each.
    place = np.where(films.positive, films.positive.cumsum(), (~films.positive).cumsum())

    def tests(method: str, learner: Trainable, variant: str = "") -> Iterator[Trial]:
        learned, on_films, on_products = FILM_TO_PRODUCT[method]
        rest = place > learned
        model = films.fit(learner, ~rest)
        scores = model.scores(list(compress(films.documents, rest)))
        found = as_the_paper_counts(films.positive[rest], scores)
        yield Trial(method, f"films{variant}", on_films, found)
        yield _trial(method, f"products{variant}", on_products, products, model)

    trials = [trial for name in FILM_TO_PRODUCT for trial in tests(name, bench.learner(name))]
    stopped = replace(bench.learner("cnb-top500"), features=(_without_stop_words(unigrams),))
    trials += tests("cnb-top500", stopped, ", no stop words")
    return _replication("film-to-product", trials)


def inquirer_counting(bench: Bench) -> Results:
    films = bench.corpus("D2")
    above_five = tally((bench.lexicons.negated_polarities,), threshold=5.5)
    systems = [
        ("inquirer-count", "above 0", 0.58, bench.published("inquirer-count")),
        ("inquirer-wordnet", "above 0", 0.55, bench.published("inquirer-wordnet")),
        ("inquirer-negation", "above 5", 0.67, above_five),
    ]
    trials = (_trial(name, setting, figure, films, run) for name, setting, figure, run in systems)
    return _replication("inquirer-counting", trials)


def semantic_features(bench: Bench) -> Results:
    reviews, lexicons = bench.corpus("aclImdb-5000"), bench.lexicons
    kinds = {"words": unigrams, "synsets": lexicons.synsets, "frames": lexicons.frames}
    features = {kind: _without_stop_words(feature) for kind, feature in kinds.items()}

    def trials() -> Iterator[Trial]:
        for name, figures in SEMANTIC_SETS.items():
            chosen = tuple(features[kind] for kind in name.split(" + "))
            weightings = {"counts": COUNTS, "tf-idf": TF_IDF}.items()
            for (setting, weighting), published in zip(weightings, figures, strict=True):
                learner = Linear(chosen, naive_bayes, weighting)
                yield _trial(name.capitalize(), setting, published, reviews, learner)
        fewer, learner = bench.corpus("aclImdb-1000"), Linear((features["words"],), naive_bayes)
        yield _trial("Words", "counts, 1,000 reviews", SEMANTIC_SETS["words"][0], fewer, learner)

    return _replication("semantic-features", trials())


def cornell_to_imdb(bench: Bench) -> Results:
    from sklearn.svm import SVC

    films, imdb = bench.corpus("D2"), bench.corpus("aclImdb-400")
    trials = [
        _trial("huliu-count", "D2", 0.65, films, bench.published("huliu-count")),
        _trial("forest", "D2 to IMDb", 0.69, imdb, films.fit(bench.learner("forest"))),
        _trial("svm", "D2 to IMDb", 0.54, imdb, films.fit(bench.learner("svm"))),
    ]
    # The paper's SVM has R's defaults: a radial kernel, on counts that are not scaled.
    seen = films.counts((unigrams,))
    unseen = count((unigrams,), imdb.documents, seen.vocabulary)
    radial = SVC(C=5, gamma="auto").fit(as_matrix(seen, seen.values), films.positive)
    scores = radial.decision_function(as_matrix(unseen, unseen.values))
    found = as_the_paper_counts(imdb.positive, scores)
    trials.append(Trial("Radial SVM on raw counts", "D2 to IMDb", 0.54, found))
    return _replication("cornell-to-imdb", trials)


def indic_scripts(bench: Bench) -> Results:
    trials = (
        _trial(method, script.title(), published, bench.corpus(script), bench.learner(method))
        for script in ("devanagari", "gurmukhi")
        for method, published in {"nb": None, "nb-bigram": None, "nb-unibigram": 0.75}.items()
    )
    return _replication("indic-scripts", trials)


def _without_stop_words(feature: Feature) -> Feature:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    def filtered(document: Document) -> Sequence[str]:
        terms = zip(document.words, feature(document), strict=True)
        return ["" if word in ENGLISH_STOP_WORDS else term for word, term in terms]

    return filtered


def _trial(
    system: str, setting: str, published: float | None, corpus: Corpus, method: Method | Trainable
) -> Trial:
    found = as_the_paper_counts(corpus.positive, corpus.scores(method))
    return Trial(system, setting, published, found)


def _replication(name: str, trials: Iterable[Trial]) -> Results:
    return Results(replications=(Replication(name, tuple(trials)),))

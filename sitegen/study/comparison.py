"""The experiments that compare methods on the same texts. Each returns its rows of the results."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import cache
from itertools import chain, permutations

import numpy as np
from msgspec.structs import asdict, replace
from scipy.stats import binomtest

from sitegen.datasets.labelled import OVERLAPPING, SOURCES
from sitegen.methods.catalog import LEARNERS
from sitegen.methods.counts import Counts, count
from sitegen.methods.features import Features
from sitegen.methods.fitting import fit
from sitegen.methods.recipes import SEED
from sitegen.methods.swn import SentiWordNet
from sitegen.site.results import About, Curve, Dataset, Results, Score, SweepPoint, Transfer
from sitegen.study.corpus import Corpus, Setup, measure_as_in_papers
from sitegen.support.arrays import Floats

MAIN_LEARNERS = ("nb", "svm", "nbsvm")
CURVE_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def describe(setup: Setup, dataset: str) -> Results:
    """Return a dataset's description, its size and a hash of its texts, for results.json."""
    corpus = setup.corpus(dataset)
    texts = len(corpus.examples)
    words = sum(len(example.text.split()) for example in corpus.examples)
    about = SOURCES[dataset].about if dataset in SOURCES else About(dataset, own=True)
    positive = int(corpus.positive.sum())
    return Results(
        datasets=(Dataset(dataset, about, texts, positive, round(words / texts), corpus.digest),)
    )


def cross_validate(setup: Setup, dataset: str, method: str) -> Results:
    """Measure one method on one dataset. A method that can learn is cross-validated."""
    corpus = setup.corpus(dataset)
    return Results(results=(score_row(dataset, method, corpus, setup.scores(corpus, method)),))


def score_row(dataset: str, method: str, corpus: Corpus, scores: Floats) -> Score:
    """Return a method's accuracy and related figures on a dataset, given its score for each text.

    The result also lists the texts that the method got wrong, for McNemar's test.
    """
    mistakes = frozenset(np.flatnonzero((scores > 0) != corpus.positive).tolist())
    figures = asdict(measure_as_in_papers(corpus.positive, scores))
    return Score(dataset=dataset, method=method, mistakes=mistakes, **figures)


def against_the_best(scores: Sequence[Score]) -> tuple[Score, ...]:
    """Add to each result the p-value of McNemar's test against the best method on its dataset."""
    rivals = defaultdict(list)
    for score in scores:
        rivals[score.dataset].append(score)

    def tested(score: Score) -> Score:
        best = max(rivals[score.dataset], key=lambda rival: rival.accuracy)
        p_value = float(f"{mcnemar(score.mistakes, best.mistakes):.3g}")
        return replace(score, best=best.method, p_value=p_value, mistakes=frozenset())

    return tuple(map(tested, scores))


def mcnemar(first: Set[int], second: Set[int]) -> float:
    """Return the two-sided p-value of McNemar's exact test, from the mistakes of two methods."""
    disputed = len(first ^ second)
    return float(binomtest(len(first - second), disputed).pvalue) if disputed else 1.0


def sweep_verb_weight(setup: Setup, dataset: str) -> Results:
    """Measure the SentiWordNet method `swn-aaavc` with each weight for verbs from 0.1 to 1.

    Its score is adjectives + weight × verbs, so the scores at weights 0 and 1 give all the others.
    """
    corpus, adverbs = setup.corpus(dataset), setup.config.swn.adverb_weight
    adjectives, both = (corpus.scores(SentiWordNet(adverbs, weight)) for weight in (0, 1))
    points = []
    for weight in (tenths / 10 for tenths in range(1, 11)):
        scores = (adjectives + weight * (both - adjectives)).round(9)
        found = measure_as_in_papers(corpus.positive, scores)
        measures = found.accuracy, found.f_measure, found.entropy, found.best_match_f_measure
        points.append(SweepPoint(dataset, weight, *measures))
    return Results(sweep=tuple(points))


def learning_curve(setup: Setup, dataset: str, method: str) -> Results:
    """Measure a method's accuracy with training sets of growing size, by cross-validation.

    Each training set has equal numbers of positive and negative texts.
    """
    corpus, learner = setup.corpus(dataset), LEARNERS[method]
    counts, positive = corpus.counts(learner.features), corpus.positive
    sizes = tuple(size for size in CURVE_SIZES if size < 0.9 * len(positive))
    chance, right = np.random.RandomState(SEED), np.zeros(len(sizes))
    for fold in np.unique(corpus.folds):
        held = corpus.folds == fold
        tests = counts.rows(held)
        classes = [chance.permutation(np.flatnonzero(~held & c)) for c in (positive, ~positive)]
        for step, size in enumerate(sizes):
            rows = np.concatenate([shuffled[: size // 2] for shuffled in classes])
            scores = fit(learner, counts.rows(rows), positive[rows]).scores(tests)
            right[step] += ((scores > 0) == positive[held]).sum()
    accuracies = tuple((right / len(positive)).round(5).tolist())
    return Results(curves=(Curve(dataset, method, sizes, accuracies),))


def transfer(setup: Setup, *datasets: str) -> Results:
    """Train on each whole dataset, and test on every other one that shares no text with it."""

    @cache
    def counts_of_all(features: Features) -> Counts:
        return count(features, chain.from_iterable(setup.corpus(d).documents for d in datasets))

    labels = [setup.corpus(dataset).positive for dataset in datasets]
    positive, origin = np.concatenate(labels), np.repeat(datasets, list(map(len, labels)))
    rows = []
    for method in MAIN_LEARNERS:
        learner = LEARNERS[method]
        counts = counts_of_all(learner.features)
        scores = {
            name: fit(learner, counts.rows(origin == name), positive[origin == name]).scores(counts)
            for name in datasets
        }
        for source, target in permutations(datasets, 2):
            if {source, target} != OVERLAPPING:
                tested = origin == target
                found = measure_as_in_papers(positive[tested], scores[source][tested])
                rows.append(
                    Transfer(method, source, target, found.accuracy, found.balanced_accuracy)
                )
    return Results(transfer=tuple(rows))

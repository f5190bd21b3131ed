"""The study's own experiments. Each gives the part of the results that it measured."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import takewhile

import numpy as np
from msgspec.structs import asdict, replace

from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.labelled import OVERLAPPING, SOURCES
from sitegen.methods.swn import SentiWordNet
from sitegen.methods.trainable import Trainable
from sitegen.site.results import (
    ANNOTATION,
    About,
    Curve,
    Dataset,
    Results,
    Score,
    Speed,
    SweepPoint,
    Transfer,
)
from sitegen.study import peers
from sitegen.study.bench import Bench, Corpus
from sitegen.study.folds import mcnemar, shuffle_key
from sitegen.support.arrays import Flags
from sitegen.support.metrics import Figures, confusion_of, measure
from sitegen.text import Document, annotate

MAIN_LEARNERS = ("nb", "svm", "nbsvm")
CURVE_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000)


def as_the_paper_counts(positive: Flags, scores: Sequence[float]) -> Figures:
    return measure(confusion_of(positive, scores), neutral_is_negative=True)


def describe(bench: Bench, dataset: str) -> Results:
    corpus = bench.corpus(dataset)
    texts = len(corpus.examples)
    words = sum(len(example.text.split()) for example in corpus.examples)
    about = SOURCES[dataset].about if dataset in SOURCES else About(dataset, own=True)
    positive = int(corpus.positive.sum())
    return Results(
        datasets=(Dataset(dataset, about, texts, positive, round(words / texts), corpus.digest),)
    )


def cross_validate(bench: Bench, dataset: str, method: str) -> Results:
    corpus = bench.corpus(dataset)
    scores = corpus.scores(bench.published(method))
    right = (np.array(scores) > 0) == corpus.positive
    figures = asdict(as_the_paper_counts(corpus.positive, scores))
    return Results(
        results=(Score(dataset=dataset, method=method, right=right.tobytes(), **figures),)
    )


def against_the_best(scores: Sequence[Score]) -> tuple[Score, ...]:
    """Test each method against the most accurate on the same texts."""
    rivals = defaultdict(list)
    for score in scores:
        rivals[score.dataset].append(score)

    def tested(score: Score) -> Score:
        best = max(rivals[score.dataset], key=lambda rival: rival.accuracy)
        p_value = mcnemar(np.frombuffer(score.right, bool), np.frombuffer(best.right, bool))
        return replace(score, best=best.method, p_value=float(f"{p_value:.3g}"), right=b"")

    return tuple(map(tested, scores))


def sweep_verb_weight(bench: Bench, dataset: str) -> Results:
    """A score is adjectives + weight × verbs, so two passes serve every weight."""
    corpus, adverbs = bench.corpus(dataset), bench.weights.adverb_weight
    adjectives, both = (np.array(corpus.scores(SentiWordNet(adverbs, w))) for w in (0, 1))
    points = []
    for weight in (tenths / 10 for tenths in range(1, 11)):
        scores = (adjectives + weight * (both - adjectives)).round(9)
        found = as_the_paper_counts(corpus.positive, scores.tolist())
        points.append(SweepPoint(dataset, weight, found.accuracy, found.f_measure, found.entropy))
    return Results(sweep=tuple(points))


def learning_curve(bench: Bench, dataset: str, method: str) -> Results:
    """Cross-validate on the usual folds, learning from so many texts, half of each class."""
    corpus, learner = bench.corpus(dataset), bench.learner(method)
    counts, positive = corpus.counts(learner.features), corpus.positive
    shuffled = np.argsort([shuffle_key(example.text).hex() for example in corpus.examples])
    sizes = tuple(takewhile(lambda size: size < 0.9 * counts.size, CURVE_SIZES))
    right = np.zeros(len(sizes))
    for fold in np.unique(corpus.folds):
        held = corpus.folds == fold
        tests, others = counts.take(held), np.roll(shuffled[~held[shuffled]], fold * held.sum())
        for step, size in enumerate(sizes):
            rows = np.zeros_like(held)
            for label in (False, True):
                rows[others[positive[others] == label][: size // 2]] = True
            right[step] += ((corpus.fit(learner, rows).decide(tests) > 0) == positive[held]).sum()
    accuracies = tuple((right / counts.size).round(5).tolist())
    return Results(curves=(Curve(dataset, method, sizes, accuracies),))


def transfer(bench: Bench, trained_on: str, *datasets: str) -> Results:
    models = {name: bench.corpus(trained_on).fit(bench.learner(name)) for name in MAIN_LEARNERS}
    rows = []
    for dataset in datasets:
        if dataset != trained_on and {dataset, trained_on} != OVERLAPPING:
            corpus = bench.corpus(dataset)
            for name, model in models.items():
                found = as_the_paper_counts(corpus.positive, model.scores(corpus.documents))
                rows.append(
                    Transfer(name, trained_on, dataset, found.accuracy, found.balanced_accuracy)
                )
    return Results(transfer=tuple(rows))


def hold_out(bench: Bench, dataset: str, method: str) -> Results:
    corpus = bench.corpus(dataset)
    confusion = confusion_of(corpus.positive, corpus.scores(bench.ready(method)))
    figures = asdict(measure(confusion, neutral_is_negative=False))
    return Results(held_out=(Score(dataset=dataset, method=method, **figures),))


def find_aspects(_: Bench, dataset: str, *tools: str) -> Results:
    from sitegen.study.aspect_scores import score_film_sentences, score_restaurants

    score = score_restaurants if dataset == "restaurants" else score_film_sentences
    rows = score(datasets_folder(), {tool: peers.scorer(tool) for tool in tools})
    return Results(aspects=tuple(rows))


def time_methods(bench: Bench, dataset: str, *methods: str) -> Results:
    """Time each method on the first fold, after a run on the second has loaded its data."""
    corpus = bench.corpus(dataset)
    timed, warming = (_fold(corpus, fold) for fold in (0, 1))

    def speed(name: str, work: Callable[[list[Document]], object]) -> Speed:
        work(warming)
        started = time.process_time()
        work(timed)
        seconds = max(time.process_time() - started, 0.001)
        return Speed(name, int(float(f"{sum(len(d.words) for d in timed) / seconds:.2g}")))

    speeds = [speed(ANNOTATION, lambda documents: annotate([d.text for d in documents]))]
    for name in methods:
        method = bench.ready(name)
        ready = corpus.fit(method, corpus.folds > 1) if isinstance(method, Trainable) else method
        speeds.append(speed(name, ready.scores))
    return Results(speed=tuple(speeds))


def _fold(corpus: Corpus, fold: int) -> list[Document]:
    return [corpus.documents[row] for row in np.flatnonzero(corpus.folds == fold)]

"""Experiments on the models that a build uses: their accuracy on new texts, and their speed."""

import time
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from msgspec.structs import asdict

from sitegen.datasets.fetching import datasets_folder
from sitegen.methods.catalog import LEARNERS
from sitegen.methods.peers import TOOLS
from sitegen.site.results import ANNOTATION, Results, Score, Speed
from sitegen.study.corpus import Corpus, Setup, measure_strictly
from sitegen.study.opinion_scores import score_opinions
from sitegen.text import annotate


def hold_out(setup: Setup, dataset: str, *methods: str) -> Results:
    """Measure our trained methods on a dataset that they did not learn from."""
    corpus = setup.corpus(dataset)
    scores = setup.scores_as_built(corpus.examples, methods)
    return Results(held_out=tuple(_row(dataset, name, corpus, scores[name]) for name in methods))


def hold_out_peer(setup: Setup, dataset: str, peer: str) -> Results:
    """Measure another project's tool, such as VADER, on the raw texts of a dataset."""
    corpus = setup.corpus(dataset)
    scores = (TOOLS[peer].score(example.text) for example in corpus.examples)
    return Results(held_out=(_row(dataset, peer, corpus, scores),))


def _row(dataset: str, method: str, corpus: Corpus, scores: Iterable[float]) -> Score:
    figures = measure_strictly(corpus.positive, scores)
    return Score(dataset=dataset, method=method, **asdict(figures))


def find_opinions(_: Setup) -> Results:
    return Results(opinions=tuple(score_opinions(datasets_folder())))


def time_methods(setup: Setup, dataset: str, *methods: str) -> Results:
    """Measure how many tokens each method scores in a second, on one fold of a dataset.

    Each method first runs on another fold, so that training and loading are not timed.
    """
    whole = setup.corpus(dataset)
    timed, practice = (
        Corpus([whole.examples[row] for row in np.flatnonzero(whole.folds == fold)])
        for fold in (0, 1)
    )
    tokens = sum(len(document.words) for document in timed.documents)

    def speed(name: str, work: Callable[[], object]) -> Speed:
        started = time.process_time()
        work()
        seconds = max(time.process_time() - started, 0.001)
        return Speed(name, int(float(f"{tokens / seconds:.2g}")))

    speeds = [speed(ANNOTATION, partial(annotate, [example.text for example in timed.examples]))]
    for name in methods:
        untrained = name in LEARNERS and not LEARNERS[name].shipped
        method = practice.train(LEARNERS[name]) if untrained else setup.load(name)
        method.verdicts(practice.documents)
        speeds.append(speed(name, partial(method.verdicts, timed.documents)))
    return Results(speed=tuple(speeds))

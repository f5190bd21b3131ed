"""Run the classifiers that a site declares under [[classifiers]] in sitegen.toml.

This is the only module that runs a site's Python code, and only `sitegen evaluate` uses it.
"""

import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sitegen.errors import Problem, SiteError
from sitegen.site.results import Results
from sitegen.study.comparison import score_row
from sitegen.study.corpus import Setup
from sitegen.study.estimators import estimator_scores, is_estimator


def cross_validate_classifier(setup: Setup, dataset: str, name: str) -> Results:
    """Run the file of one of the site's classifiers, and cross-validate the estimator in it."""
    own = next(own for own in setup.config.classifiers if own.name == name)
    file, corpus = setup.root / own.path, setup.corpus(dataset)
    with _reporting_errors(file, own.path):
        estimator = runpy.run_path(str(file)).get(own.estimator)
    if not is_estimator(estimator):
        cause = f"defines no object called '{own.estimator}' that has fit and predict"
        fix = f"Add a line such as {own.estimator} = make_pipeline(TfidfVectorizer(), LinearSVC())"
        raise SiteError(Problem(own.path, cause, fix))
    labels = ["positive" if positive else "negative" for positive in corpus.positive]
    with _reporting_errors(file, own.path):
        scores = estimator_scores(estimator, corpus, labels)
    return Results(results=(score_row(dataset, name, corpus, scores),))


@contextmanager
def _reporting_errors(file: Path, path: str) -> Iterator[None]:
    """Turn an exception from a site's code into a message, with its line if it is in `file`."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        cause = f"{type(error).__name__}: {' '.join(str(error).split()):.300}"
        fix = "For the whole traceback, pass the estimator to sitegen.api.compare in Python"
        raise SiteError(Problem(path, cause, fix, lines[-1] if lines else None)) from None

"""List the jobs of `sitegen evaluate`. Each is short, so an interrupted run loses little work."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from sitegen.datasets.labelled import SOURCES
from sitegen.methods.catalog import RECIPES
from sitegen.model import DISTILLED
from sitegen.site.methods import METHODS, NEURAL, PEERS
from sitegen.site.results import SIX, Results
from sitegen.site.settings import Config
from sitegen.study import comparison, ready_made, replications
from sitegen.study.aspect_scores import find_restaurant_aspects
from sitegen.study.corpus import PRETRAINED
from sitegen.study.own_methods import cross_validate_classifier
from sitegen.support.languages import ENGLISH, LANGUAGES

PUBLISHED = tuple(method for method in METHODS if method not in PRETRAINED)  # those from papers
READY_MADE = (DISTILLED, "nb", "svm", "swn-adj", "swn-aac", "swn-aaavc", *PEERS)
# A transformer would take hours over the large sets, so it reads samples of two of them.
SMALL_TEST_SETS = ("aclImdb-400", "critics", "letterboxd", "SST-2", "D6-1000")
LARGE_TEST_SETS = ("aclImdb", "D2", "D3", "D6")
LANGUAGE_TEST_SETS = tuple(f"reviews-{code}" for code in LANGUAGES if code != ENGLISH)
CURVE_SETS = ("D2", "D6")


class Job(NamedTuple):
    """One task of `sitegen evaluate`: a function to call, its arguments and the data it needs."""

    section: str
    experiment: Callable[..., Results]  # takes a setup, and then the arguments
    arguments: tuple[str, ...] = ()
    datasets: tuple[str, ...] = ()
    other_downloads: tuple[str, ...] = ()
    reusable: bool = True  # whether the result of an earlier run may be used again

    @property
    def downloads(self) -> tuple[str, ...]:
        needed = (name for d in self.datasets if d in SOURCES for name in SOURCES[d].downloads)
        return (*needed, *self.other_downloads)


def plan(chosen: Collection[str], unavailable: Collection[str]) -> Iterator[Job]:
    """List the jobs on public data. They are grouped by dataset, with the slowest first.

    Only the `chosen` methods are timed, and measured on texts that they did not learn from.
    The `unavailable` methods are left out of every job.
    """
    chosen = [method for method in chosen if method not in unavailable]
    peers = tuple(peer for peer in PEERS if peer not in unavailable)
    yield from _held_out(chosen)
    yield Job("transfer", comparison.transfer, SIX, SIX)
    yield from _replications()
    for dataset in SIX:
        yield from _comparison("comparison", dataset)
        for method in comparison.MAIN_LEARNERS if dataset in CURVE_SETS else ():
            yield _on("curves", comparison.learning_curve, dataset, method)
    labelled = ("aclImdb", "modern", "languages")
    yield Job("aspects", ready_made.find_opinions, other_downloads=labelled)
    yield Job("aspects", find_restaurant_aspects, peers, other_downloads=("restaurants",))
    timed = (method for method in (DISTILLED, *PUBLISHED, *PEERS) if method in chosen)
    yield _on("speed", ready_made.time_methods, "D2", *timed)


def plan_own(datasets: Iterable[str], config: Config) -> Iterator[Job]:
    """List the jobs that measure our methods, and the site's own, on the site's datasets."""
    for dataset in datasets:
        for own in config.classifiers:  # A site's code may depend on anything, so it always runs.
            arguments = dataset, own.name
            yield Job("own", cross_validate_classifier, arguments, (dataset,), reusable=False)
        for method in dict.fromkeys((DISTILLED, config.lead)):
            yield _on("own", comparison.cross_validate, dataset, method)
        yield from _comparison("own", dataset)


def _held_out(chosen: Collection[str]) -> Iterator[Job]:
    tests = {
        **dict.fromkeys(LARGE_TEST_SETS, READY_MADE),
        **dict.fromkeys(SMALL_TEST_SETS, (*READY_MADE, NEURAL)),
        **dict.fromkeys(LANGUAGE_TEST_SETS, (DISTILLED,)),
    }
    for dataset, methods in tests.items():
        measured = [method for method in methods if method in chosen]
        if ours := [method for method in measured if method in METHODS]:
            yield _on("held-out", ready_made.hold_out, dataset, *ours)
        for peer in (method for method in measured if method in PEERS):
            yield _on("held-out", ready_made.hold_out_peer, dataset, peer)
        if measured:
            yield _on("held-out", comparison.describe, dataset)


def _comparison(section: str, dataset: str) -> Iterator[Job]:
    yield _on(section, comparison.describe, dataset)
    for method in PUBLISHED:
        yield _on(section, comparison.cross_validate, dataset, method)
    yield _on(section, comparison.sweep_verb_weight, dataset)


def _replications() -> Iterator[Job]:
    for experiment, datasets, lexicons in (
        (replications.semantic_features, ("aclImdb-5000",), ("wordnet", "framenet")),
        (replications.cornell_to_imdb, ("aclImdb-400", "D2"), ("opinion-lexicon",)),
        (replications.inquirer_counting, ("D2",), ("inquirer", "wordnet")),
        (replications.film_to_product, ("D2", "products"), ("inquirer",)),
        (replications.indic_scripts, ("devanagari", "gurmukhi"), ()),
    ):
        job = Job("replications", experiment, (), datasets, lexicons)
        for dataset in (dataset for dataset in datasets if dataset not in SIX):
            yield job._replace(experiment=comparison.describe, arguments=(dataset,))
        yield job


def _on(section: str, experiment: Callable[..., Results], dataset: str, *methods: str) -> Job:
    """Return the job that runs an experiment on one dataset, with these methods."""
    lexicons = tuple(name for method in methods for name in RECIPES[method].lexicons)
    return Job(section, experiment, (dataset, *methods), (dataset,), lexicons)

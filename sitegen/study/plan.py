"""The study as a list of jobs, each small enough to lose to an interruption."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sitegen.datasets.labelled import SOURCES
from sitegen.methods.catalog import METHODS, NEURAL, OWN, SHIPPED
from sitegen.model import DISTILLED
from sitegen.site.results import SIX, Results
from sitegen.study import experiments, replications

PUBLISHED = tuple(method for method in METHODS if method not in (DISTILLED, NEURAL, OWN))
READY_MADE = (DISTILLED, *SHIPPED, "swn-adj", "swn-aac", "swn-aaavc")
TEST_SETS = ("aclImdb", "aclImdb-400", "D2", "D3", "SST-2")
SMALL_TEST_SETS = ("aclImdb-400", "SST-2")  # a transformer would take hours over the others


class Job(NamedTuple):
    section: str
    experiment: Callable[..., Results]  # takes a bench, and then the arguments
    arguments: tuple[str, ...] = ()
    datasets: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()  # other downloads

    @property
    def downloads(self) -> tuple[str, ...]:
        return (*(SOURCES[d].download for d in self.datasets if d in SOURCES), *self.resources)


def plan(own: Sequence[str], peers: Sequence[str], neural: bool) -> Iterator[Job]:
    """Jobs on one dataset come together, and short ones come last to keep every core busy."""
    for dataset in SMALL_TEST_SETS if neural else ():
        yield _on("held-out", experiments.hold_out, dataset, NEURAL)
    for dataset in SIX:
        yield from _comparison("comparison", dataset)
    for dataset in own:
        yield from _comparison("own", dataset)
    for dataset in dict.fromkeys((*TEST_SETS, *SIX)):
        yield _on("held-out", experiments.describe, dataset)
        for method in (*READY_MADE, *peers) if dataset in TEST_SETS else [DISTILLED]:
            yield _on("held-out", experiments.hold_out, dataset, method)
    yield from _replications()
    yield Job("aspects", experiments.find_aspects, ("films", *peers), (), ("aclImdb",))
    yield Job("aspects", experiments.find_aspects, ("restaurants", *peers), (), ("restaurants",))
    yield _on("speed", experiments.time_methods, "D2", DISTILLED, *PUBLISHED, *peers)
    for dataset in SIX:
        yield Job("transfer", experiments.transfer, (dataset, *SIX), SIX)
    for dataset in ("D2", "D6"):
        for method in experiments.MAIN_LEARNERS:
            yield _on("curves", experiments.learning_curve, dataset, method)


def _comparison(section: str, dataset: str) -> Iterator[Job]:
    yield _on(section, experiments.describe, dataset)
    for method in PUBLISHED:
        yield _on(section, experiments.cross_validate, dataset, method)
    yield _on(section, experiments.sweep_verb_weight, dataset)


def _replications() -> Iterator[Job]:
    for experiment, datasets, methods in (
        (replications.semantic_features, ("aclImdb-5000", "aclImdb-1000"), ["nb-semantic"]),
        (replications.cornell_to_imdb, ("D2", "aclImdb-400"), ["huliu-count"]),
        (replications.film_to_product, ("D2", "products"), ["svm-inquirer"]),
        (replications.inquirer_counting, ("D2",), ["inquirer-negation"]),
        (replications.indic_scripts, ("devanagari", "gurmukhi"), []),
    ):
        job = Job("replications", experiment, (), datasets, _lexicons_of(methods))
        yield job
        for dataset in (dataset for dataset in datasets if dataset not in SIX):
            yield job._replace(experiment=experiments.describe, arguments=(dataset,))


def _on(section: str, experiment: Callable[..., Results], dataset: str, *methods: str) -> Job:
    return Job(section, experiment, (dataset, *methods), (dataset,), _lexicons_of(methods))


def _lexicons_of(methods: Iterable[str]) -> tuple[str, ...]:
    return tuple(need for method in methods if method in METHODS for need in METHODS[method].needs)

"""The records of results.json, which `sitegen evaluate` writes and the methods page shows."""

from typing import Literal

import msgspec
from msgspec import Struct

from sitegen.errors import Problem, SiteError
from sitegen.support.metrics import Figures

RESULTS_FILE = "results.json"
SIX = ("D1", "D2", "D3", "D4", "D5", "D6")  # the datasets of the main comparison
OPINION_TESTS = ("test-imdb", "test-modern", "test-languages", "test-people")
PAPERS_FOUR = ("nb", "svm", "swn-aac", "swn-aaavc")  # the methods that the paper compares
ANNOTATION = "annotation"  # splitting and tagging, which is timed as if it were a method
CHECKED = "Checked at the desk"  # the dataset of opinions that a curator confirmed or corrected
# The lists of results.json that each section of `sitegen evaluate` fills.
_LISTS = {
    "comparison": ("results", "sweep"),
    "held-out": ("held_out",),
    "aspects": ("aspects", "opinions"),
    **{section: (section,) for section in ("curves", "transfer", "replications", "speed")},
}


class About(Struct, frozen=True):
    """The title and origin of a dataset of labelled reviews, for the site's methods page."""

    title: str
    labels: str = ""  # where its labels come from
    source: str = ""
    folded: str = "at random"  # how it is split into folds
    stands_in_for: str = ""  # the paper's own dataset, if that is not available
    own: bool = False  # declared by the site


class Dataset(Struct, frozen=True):
    """The description, size and digest of a dataset on which the methods were measured."""

    id: str
    about: About
    texts: int
    positive: int
    mean_words: int
    digest: str  # SHA-256 of the texts and labels, and not of the files that hold them


class Score(Figures, frozen=True, kw_only=True, omit_defaults=True):
    """The accuracy and other measures of one review classifier on one dataset."""

    dataset: str
    method: str
    best: str | None = None  # the most accurate method on this dataset
    p_value: float | None = None  # of McNemar's exact test against it
    mistakes: frozenset[int] = frozenset()  # the rows that it got wrong; emptied after that test


class AspectFigures(Struct, frozen=True):
    """A model's scores at finding the aspects, and their polarity, in the SemEval dataset."""

    dataset: str
    method: str
    with_overall: bool  # whether general remarks count as an aspect
    labels: int
    precision: float  # this and the next two are of finding the aspects
    recall: float
    f1: float
    polarity: float  # balanced accuracy on those found


class OpinionFigures(Struct, frozen=True):
    """How well a model finds labelled opinions. Both their aspect and polarity must be right."""

    dataset: str  # one of OPINION_TESTS, or a site's own
    method: str
    level: Literal["voice", "sentence"]  # a voice is one review's side on one aspect
    aspect: str  # "" for all
    kind: str  # the texts' source, such as "critics", or their language; "" for all
    labels: int
    precision: float
    recall: float
    f1: float


class SweepPoint(Struct, frozen=True):
    """The accuracy of the SentiWordNet method on one dataset, with one weight for verbs."""

    dataset: str
    verb_weight: float
    accuracy: float
    f_measure: float
    entropy: float
    best_match_f_measure: float | None = None


class Curve(Struct, frozen=True):
    """A learning curve: a method's accuracy for each size of training set."""

    dataset: str
    method: str
    sizes: tuple[int, ...]  # of the training set
    accuracies: tuple[float, ...]


class Transfer(Struct, frozen=True):
    """A method's accuracy on one dataset, after it learned from another."""

    method: str
    trained_on: str
    dataset: str
    accuracy: float
    balanced_accuracy: float


class Trial(Struct, frozen=True, omit_defaults=True):
    """An accuracy that a paper published, beside ours from repeating its experiment."""

    system: str
    setting: str
    published: float | None
    ours: Figures  # of the median run, if there were several
    accuracies: tuple[float, ...] = ()  # of each of several runs with different seeds


class Replication(Struct, frozen=True):
    id: str
    trials: tuple[Trial, ...]


class Speed(Struct, frozen=True):
    method: str
    tokens_per_second: int  # of processor time, on one core


class Run(Struct, frozen=True):
    """The settings and library versions last used to compute one section of results.json."""

    section: str
    shipped: bool  # True if the results came with the package, False if the site ran it
    settings: dict[str, float]
    versions: dict[str, str]


class Results(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    runs: tuple[Run, ...] = ()
    datasets: tuple[Dataset, ...] = ()
    results: tuple[Score, ...] = ()  # cross-validated; a score of 0 counts as negative
    held_out: tuple[Score, ...] = ()  # ready-made models; a score of 0 counts as wrong
    aspects: tuple[AspectFigures, ...] = ()
    opinions: tuple[OpinionFigures, ...] = ()
    sweep: tuple[SweepPoint, ...] = ()
    curves: tuple[Curve, ...] = ()
    transfer: tuple[Transfer, ...] = ()
    replications: tuple[Replication, ...] = ()
    speed: tuple[Speed, ...] = ()


def parse_results(data: bytes) -> Results:
    """Decode a results.json, or raise SiteError if it is some other file."""
    try:
        return msgspec.json.decode(data, type=Results)
    except msgspec.DecodeError as error:
        cause = f"not a results file of this version of sitegen: {error}"
        fix = "Move or delete it; `sitegen evaluate` writes a new one"
        raise SiteError(Problem(RESULTS_FILE, cause, fix)) from None


def with_current_figures(stored: Results, shipped: Results) -> Results:
    """Replace the figures that a site's results.json copied from another version of sitegen.

    Those describe that version's model. Everything that the site measured itself is kept.
    """
    copied = {run.section for run in stored.runs if run.shipped and run not in shipped.runs}
    runs = {run.section: run for run in shipped.runs if run.section in copied}
    if not runs:
        return stored
    own = {dataset.id for dataset in stored.datasets if dataset.about.own}

    def rows(name: str) -> tuple[Struct, ...]:
        kept = (row for row in getattr(stored, name) if getattr(row, "dataset", None) in own)
        return *getattr(shipped, name), *kept

    return msgspec.structs.replace(
        stored,
        runs=tuple(runs.get(run.section, run) for run in stored.runs),
        datasets=tuple({one.id: one for one in shipped.datasets + stored.datasets}.values()),
        **{name: rows(name) for section in runs for name in _LISTS[section]},
    )

"""Read and check a site's own material: its rated reviews, datasets and classifiers."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sitegen.datasets.labelled import SOURCES
from sitegen.datasets.readers import Example
from sitegen.errors import Problem, Report, SiteError
from sitegen.model import Aspect, Review
from sitegen.site.corrections.by_movie import read_entries
from sitegen.site.corrections.movies import feedback_on, read_curated
from sitegen.site.corrections.problems import report_entries
from sitegen.site.methods import METHODS, PEERS
from sitegen.site.results import CHECKED, OPINION_TESTS
from sitegen.site.schema import line_of
from sitegen.site.settings import CONFIG_FILE, Config
from sitegen.sources import load_folder, movie_folders, read_reviews, read_text
from sitegen.study.folds import FOLDS, distinct_texts
from sitegen.study.opinion_tables import LabelledOpinions, opinion_tables, read_opinions
from sitegen.support.metrics import CLASSES
from sitegen.support.progress import track

_PATH_FIX = "Give its path from the site's folder"


def rated_reviews(root: Path, config: Config, report: Report) -> list[Example]:
    """Read the site's published positive and negative reviews, grouped by movie.

    Drafts are left out, because a model's file lists the words that it learned. As in a build, a
    `[[review]]` entry in corrections.toml that matches no review is an error.
    """
    names, entries = movie_folders(root, report), read_entries(root)
    examples, feedback = [], []
    for name in track(names, "Reading", len(names)):
        with report.catching():
            folder = load_folder(root, name)
            if curated := read_curated(folder, config, entries.about(name), report):
                examples += _examples(curated.reviews, name)
                feedback.append(feedback_on(curated))
    marks = Report()  # Only the errors matter for training, so the warnings are dropped.
    report_entries(entries, feedback, marks)
    report.errors += marks.errors
    report.check()
    return examples


def declared_datasets(
    root: Path, config: Config, aspects: Sequence[Aspect], report: Report
) -> tuple[dict[str, list[Example]], dict[str, LabelledOpinions]]:
    """Read the [[datasets]] of sitegen.toml.

    Return two dicts by name: the datasets of labelled reviews, and those of labelled opinions.
    """
    datasets: dict[str, list[Example]] = {}
    opinions: dict[str, LabelledOpinions] = {}
    for number, own in enumerate(config.datasets):
        with report.catching():
            if own.name in (*SOURCES, *OPINION_TESTS, CHECKED, *datasets, *opinions):
                cause = f"another dataset is already called '{own.name}'"
                fix = f"Call it 'My {own.name}'"
                raise SiteError(_in_settings(root, ("datasets", number, "name"), cause, fix))
            if not (root / own.path).exists():
                cause = f"there is no '{own.path}'"
                raise SiteError(_in_settings(root, ("datasets", number, "path"), cause, _PATH_FIX))
            if tables := opinion_tables(root, own.path):
                opinions[own.name] = read_opinions(tables, aspects, report)
                continue
            errors = len(report.errors)
            reviews = read_reviews(root, own.path, config, report, own.scale)
            datasets[own.name] = _examples(reviews)
            if len(report.errors) == errors:
                _check_labelled(reviews, own.path)
                check_enough(datasets[own.name], own.path)
    report.check()
    return datasets, opinions


def check_classifiers(root: Path, config: Config, report: Report) -> None:
    """Raise SiteError if one of the [[classifiers]] has no file, or a name that is already used."""
    taken = {*METHODS, *PEERS}
    for number, own in enumerate(config.classifiers):
        if own.name in taken:
            cause = f"another method is already called '{own.name}'"
            fix = f"Call it 'My {own.name}'"
            report.errors.append(_in_settings(root, ("classifiers", number, "name"), cause, fix))
        if not (root / own.path).is_file():
            cause, fix = f"there is no file '{own.path}'", _PATH_FIX
            report.errors.append(_in_settings(root, ("classifiers", number, "path"), cause, fix))
        taken.add(own.name)
    report.check()


def check_enough(examples: Iterable[Example], place: str) -> None:
    """Raise SiteError unless there are enough positive and negative texts to cross-validate."""
    labels = [e.positive for e in distinct_texts(examples) if any(map(str.isalnum, e.text))]
    positive, negative = labels.count(True), labels.count(False)
    if min(positive, negative) < FOLDS:
        cause = (
            f"has {positive:,} positive and {negative:,} negative reviews, and learning takes at "
            f"least {FOLDS} different ones of each (mixed and unrated reviews do not count)"
        )
        fix = f"Rate or label more reviews, or move the limits under [ratings] in {CONFIG_FILE}"
        raise SiteError(Problem(place, cause, fix))


def _check_labelled(reviews: Iterable[Review], place: str) -> None:
    if not any(review.actual for review in reviews):
        cause = "has no text with a label or a rating that can be read"
        fix = (
            "Give it a column 'label' of positive and negative, or a column 'rating'. "
            "For bare numbers, put the top of the scale under [[datasets]], as in scale = 5"
        )
        raise SiteError(Problem(place, cause, fix))


def _in_settings(root: Path, key: tuple[str, int, str], cause: str, fix: str) -> Problem:
    """Describe a problem with a key of sitegen.toml, with the number of its line."""
    return Problem(CONFIG_FILE, cause, fix, line_of(read_text(root, CONFIG_FILE) or "", key))


def _examples(reviews: Iterable[Review], group: str = "") -> list[Example]:
    return [Example(r.text, r.actual == "positive", group) for r in reviews if r.actual in CLASSES]

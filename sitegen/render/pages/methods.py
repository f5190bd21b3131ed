"""The pages on how accurate each method is, and their figures as CSV and JSON downloads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sitegen.model import Card, Polarity
from sitegen.render import urls
from sitegen.render.bundle import Bundle, Files
from sitegen.render.site import SiteData
from sitegen.render.spreadsheets import csv_lines
from sitegen.render.study_advice import advice
from sitegen.render.study_view import Study, percent
from sitegen.render.theme import Theme
from sitegen.site.results import RESULTS_FILE, Score, parse_results
from sitegen.support.metrics import CLASSES, Confusion, Figures, assigned, measure, tabulate

_FOLDER = urls.METHODS.removesuffix(urls.INDEX)
_DOWNLOADS = tuple(_FOLDER + name for name in (RESULTS_FILE, "results.csv", "held-out.csv"))
_COLUMNS = [name for name in Score.__struct_fields__ if name not in ("confusion", "mistakes")]


class Chapter(NamedTuple):
    """A page under methods/ that shows one part of the measured results, such as speed."""

    id: str  # names its folder, its template in methods/, and its anchor on the methods page
    title: str
    summary: str
    key: str = ""  # the key of results.json that it shows; the page says so if that is empty

    @property
    def path(self) -> str:
        return f"{_FOLDER}{self.id}/{urls.INDEX}"


CHAPTERS = (
    Chapter("ready", "Ready-made models", "Verdicts on text that they never saw.", "held_out"),
    Chapter("aspects", "Finding opinions", "How often the bars for aspects are right."),
    Chapter("all", "Every published method", "Five papers’ systems on the same folds.", "results"),
    Chapter("measures", "The paper’s measures", "All five, and the weight of verbs.", "sweep"),
    Chapter("replications", "Each paper’s own test", "Our figures beside theirs.", "replications"),
    Chapter("practice", "Data, domain and speed", "What a method needs, and what it costs."),
    Chapter("glossary", "What each method does", "Definitions and sources."),
    Chapter("provenance", "Where the figures come from", "Settings, datasets and downloads."),
)


def bundles(site: SiteData) -> Iterator[Bundle]:
    yield methods_page(site.theme, site.results, site.library.cards)
    yield methods_chapters(site.theme, site.results)


def methods_page(theme: Theme, results: bytes, cards: Sequence[Card]) -> Bundle:
    """Return the `Bundle` that renders the main page about the accuracy of the methods.

    The page also shows how well each method predicts the ratings of this site's reviews.
    """
    here = {} if theme.config.sample else _confusions(cards)
    return Bundle.of("the methods page", _first_page, theme, results, here, path=urls.METHODS)


def methods_chapters(theme: Theme, results: bytes) -> Bundle:
    """Return the `Bundle` that renders the other pages in methods/, and their CSV and JSON data."""
    paths = (*(chapter.path for chapter in CHAPTERS), *_DOWNLOADS)
    return Bundle.of("the study's pages", _chapters, theme, results, others=paths)


def _confusions(cards: Sequence[Card]) -> dict[str, Confusion]:
    """Build each method's confusion matrix from the site's reviews rated positive or negative."""
    pairs: dict[str, Counter[tuple[Polarity, Polarity]]] = defaultdict(Counter)
    for tally, times in Counter(chain.from_iterable(card.tallies for card in cards)).items():
        for label in CLASSES:
            if tally.actual == label:
                pairs[tally.method][label, tally.predicted] += times * tally.count
    return {method: tabulate(pairs[method]) for method in sorted(pairs)}


def _first_page(theme: Theme, data: bytes, confusions: dict[str, Confusion]) -> Files:
    study = Study(parse_results(data))
    here: dict[str, Figures] = {
        method: measure(confusions[method], neutral_is_negative=False)
        for method in theme.config.method_ids
        if method in confusions
    }
    context = _context(study) | {"advice": advice(study), "here": here}
    return theme.in_english().page("methods.html", urls.METHODS, **context)


def _chapters(theme: Theme, data: bytes) -> Files:
    results = parse_results(data)
    downloads = data, _as_csv(results.results), _as_csv(results.held_out)
    files, context = dict(zip(_DOWNLOADS, downloads, strict=True)), _context(Study(results))
    english = theme.in_english()
    for chapter in CHAPTERS:
        files |= english.page("methods/chapter.html", chapter.path, chapter=chapter, **context)
    return files


def _context(study: Study) -> dict[str, Any]:
    return {"study": study, "chapters": CHAPTERS, "percent": percent, "assigned": assigned}


def _as_csv(scores: Iterable[Score]) -> bytes:
    columns = sorted(_COLUMNS, key=lambda name: name not in ("dataset", "method"))
    cells = [(label, verdict) for label in CLASSES for verdict in (*CLASSES, "neutral")]
    heading = [*columns, *(f"{label}_as_{verdict}" for label, verdict in cells)]
    rows = (
        [*(getattr(score, name) for name in columns), *(score.confusion[a][b] for a, b in cells)]
        for score in scores
    )
    return csv_lines([heading, *rows])

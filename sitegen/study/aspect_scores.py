"""Measure how well the profilers work outside films, on SemEval-2014's restaurant reviews."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from sitegen.analysis import Analyser
from sitegen.datasets.fetching import datasets_folder
from sitegen.datasets.sentences import read_restaurants
from sitegen.methods.distilled import shipped_model
from sitegen.methods.peers import TOOLS
from sitegen.model import DISTILLED, OVERALL, PAPER, PROFILERS, Analysis, polarity_of
from sitegen.site.matrix import parse_matrix
from sitegen.site.results import AspectFigures, Results
from sitegen.site.settings import Config
from sitegen.study.corpus import Setup
from sitegen.support.metrics import CLASSES, precision_recall_f1

Polarities = dict[tuple[int, str], str]  # by the number of the sentence and the aspect


def find_restaurant_aspects(_: Setup, *peers: str) -> Results:
    """Measure how well we find the aspects in restaurant sentences, and the polarity of each.

    `peers` are other tools, such as "vader". They cannot find aspects, so they score the clauses
    that the rule-based profiler finds. Neutral mentions are included, because SemEval labels them.
    """
    sentences = read_restaurants(datasets_folder(), "test")
    texts = [sentence.text for sentence in sentences]
    matrix = parse_matrix("extends = 'restaurants'")
    analyses = Analyser(Config(), matrix, {DISTILLED: shipped_model()}, {}).analyse(texts)
    labels: Polarities = {
        (number, aspect): polarity
        for number, sentence in enumerate(sentences)
        for aspect, polarity in sentence.labels.items()
    }
    rows = []
    for method in (*PROFILERS, *peers):
        found = _polarities(method, texts, analyses)
        rows += [_row(method, labels, found, with_overall) for with_overall in (True, False)]
    return Results(aspects=tuple(rows))


def _polarities(method: str, texts: Sequence[str], analyses: Sequence[Analysis]) -> Polarities:
    totals: dict[tuple[int, str], float] = defaultdict(float)
    for number, (text, analysis) in enumerate(zip(texts, analyses, strict=True)):
        for mention in analysis.mentions:
            if method in TOOLS and PAPER in mention.verdicts:
                totals[number, mention.aspect] += TOOLS[method].score(text[slice(*mention.clause)])
            elif method in mention.verdicts:
                totals[number, mention.aspect] += mention.verdicts[method].score
    return {place: polarity_of(total) for place, total in totals.items()}


def _row(method: str, labels: Polarities, found: Polarities, with_overall: bool) -> AspectFigures:
    def places(polarities: Polarities) -> set[tuple[int, str]]:
        return {(n, aspect) for n, aspect in polarities if with_overall or aspect != OVERALL}

    right, given = places(labels), places(found)
    recalls = [
        fmean([found[place] == side for place in right & given if labels[place] == side] or [0])
        for side in CLASSES
    ]
    figures = *precision_recall_f1(right, given), round(fmean(recalls), 4)
    return AspectFigures("restaurants", method, with_overall, len(right), *figures)

"""How well the profilers find aspects and judge them, end to end from raw sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from sitegen.analysis import Analyser
from sitegen.datasets.sentences import LabelledSentence, read_film_sentences, read_restaurants
from sitegen.methods.distilled import Distilled
from sitegen.model import DISTILLED, OVERALL, PAPER, PROFILERS, polarity_of
from sitegen.site.matrix import parse_matrix
from sitegen.site.results import AspectFigures
from sitegen.site.settings import Config

Peers = Mapping[str, Callable[[str], float]]  # other tools, each scoring a text
Found = dict[str, str]  # aspect -> polarity


def score_restaurants(folder: Path, peers: Peers) -> list[AspectFigures]:
    """SemEval-2014's test set. It labels neutral mentions too, so they count as found."""
    return score(read_restaurants(folder, "test"), "restaurants", peers, neutral_is_found=True)


def score_film_sentences(folder: Path, peers: Peers) -> list[AspectFigures]:
    """Our model-labelled sentences. They label opinions, so a neutral mention is not found."""
    return score(read_film_sentences(folder), "films", peers, neutral_is_found=False)


def score(
    sentences: Sequence[LabelledSentence], dataset: str, peers: Peers, neutral_is_found: bool
) -> list[AspectFigures]:
    """A peer knows no aspects, so it scores the clauses that the paper's profiler finds."""
    matrix = parse_matrix("extends = 'restaurants'" if dataset == "restaurants" else "")
    analyser = Analyser(Config(), matrix, {DISTILLED: Distilled()}, {})
    found: dict[str, list[Found]] = defaultdict(list)
    for (text, _), analysis in zip(
        sentences, analyser.analyse([sentence.text for sentence in sentences]), strict=True
    ):
        for method in (*PROFILERS, *peers):
            totals: dict[str, float] = defaultdict(float)
            for mention in analysis.mentions:
                if method in peers and PAPER in mention.verdicts:
                    totals[mention.aspect] += peers[method](text[slice(*mention.clause)])
                elif method in mention.verdicts:
                    totals[mention.aspect] += mention.verdicts[method].score
            kept = (aspect for aspect, total in totals.items() if total or neutral_is_found)
            found[method].append({aspect: polarity_of(totals[aspect]) for aspect in kept})
    labels = [sentence.labels for sentence in sentences]
    return [
        _row(dataset, method, list(_pairs(labels, answers, with_overall)), with_overall)
        for with_overall in (True, False)
        for method, answers in found.items()
    ]


def _pairs(
    labels: list[Found], answers: list[Found], with_overall: bool
) -> Iterator[tuple[str | None, str | None]]:
    for label, answer in zip(labels, answers, strict=True):
        for aspect in label | answer:
            if with_overall or aspect != OVERALL:
                yield label.get(aspect), answer.get(aspect)


def _row(
    dataset: str, method: str, pairs: list[tuple[str | None, str | None]], with_overall: bool
) -> AspectFigures:
    both = [(label, answer) for label, answer in pairs if label and answer]
    labelled, answered = (sum(pair[side] is not None for pair in pairs) for side in (0, 1))
    recalls = [
        fmean([answer == label for label, answer in both if label == polarity] or [0])
        for polarity in ("positive", "negative")
    ]
    return AspectFigures(
        dataset=dataset,
        method=method,
        with_overall=with_overall,
        labels=labelled,
        precision=round(len(both) / (answered or 1), 4),
        recall=round(len(both) / labelled, 4),
        f1=round(2 * len(both) / (labelled + answered), 4),
        polarity=round(fmean(recalls), 4),
    )

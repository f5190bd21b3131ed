"""Fit the calibration and choose the thresholds, on development reviews."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from distilled.corpus import NOTES, Corpus, annotated
from distilled.opinions import opinion_classes
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from sitegen.datasets.opinions import LabelledReview
from sitegen.methods.distilled.calibration import Calibration, counted, group_of
from sitegen.methods.distilled.network import Network
from sitegen.opinions.people import judged_people
from sitegen.support.languages import ENGLISH, LANGUAGES

GROUPS = [f"{language} {length}" for language in LANGUAGES for length in ("short", "long")]
CANDIDATES = np.arange(0.45, 0.95, 0.01).round(2).tolist()
# The precision that voices must reach. A wrong voice costs a reader more than a missed one.
PRECISION = {"en long": 0.88, "en short": 0.85}
OTHER_PRECISION, PEOPLE_PRECISION = 0.84, 0.90
# A language has few development voices, so all five are added to them as if they were so many.
POOLED_VOICES = 250
# Outside English, most development voices are from shops and blogs. But most users bring casual
# notes, which are harder to read, so the other kinds count for less.
WEIGHT_OF_OTHER_KINDS = 1 / 3
LEAST_CALIBRATED = 0.2  # Lower probabilities never reach a threshold.


class Read(NamedTuple):
    """A development review. Both arrays are by sentence, aspect and side."""

    group: str
    probabilities: np.ndarray
    labels: np.ndarray
    weight: float


def write_calibration(folder: Path, corpus: Corpus) -> None:
    network = Network(folder)
    reviews = read_development(network, corpus.development)
    calibration = _platt(reviews)
    calibration = msgspec.structs.replace(
        calibration,
        thresholds=_thresholds(reviews, calibration),
        least_person=_least_person(network, corpus.development_people),
    )
    (folder / "calibration.json").write_bytes(msgspec.json.format(msgspec.json.encode(calibration)))


def read_development(network: Network, reviews: Sequence[LabelledReview]) -> list[Read]:
    read = []
    for review, document in zip(reviews, annotated(reviews), strict=True):
        tokens = {s: document.tokens_within(s.start, s.end) for s in review.sentences}
        if spans := {s: (run.start, run.stop) for s, run in tokens.items() if run}:
            reading = network.read(document, [*spans.values()])
            classes = np.array(list(map(opinion_classes, spans)))
            labels = np.stack([classes % 2, classes // 2], axis=-1)
            group = group_of(review.language, len(reading.words))
            is_typical = review.language == ENGLISH or review.kind in NOTES
            weight = 1 if is_typical else WEIGHT_OF_OTHER_KINDS
            read.append(Read(group, reading.sides_of_aspects, labels, weight))
    return read


def _platt(reviews: list[Read]) -> Calibration:
    """One slope for all. A shift is the sum of those of its length, its language and its group."""

    def traits(group: str) -> list[bool]:
        language, length = group.split()
        is_foreign, is_long = language != ENGLISH, length == "long"
        return [
            is_long,
            is_foreign,
            is_foreign and is_long,
            *(language == one for one in LANGUAGES),
        ]

    rows, labels, weights = [], [], []
    for group, probabilities, right, weight in reviews:
        kept = probabilities >= LEAST_CALIBRATED
        rows += [[odds, *traits(group)] for odds in logit(probabilities[kept].clip(max=0.9999))]
        labels += right[kept].tolist()
        weights += [weight] * kept.sum()
    fitted = LogisticRegression(C=0.05).fit(rows, labels, weights)
    shifts = fitted.decision_function([[0, *traits(group)] for group in GROUPS]).round(3).tolist()
    return Calibration(
        round(float(fitted.coef_[0, 0]), 3), dict(zip(GROUPS, shifts, strict=True)), {}, 1
    )


def _thresholds(reviews: list[Read], calibration: Calibration) -> dict[str, float]:
    # For each group and candidate: the voices that are right, those found, and those labelled.
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(CANDIDATES), 3)))
    for group, probabilities, labels, weight in reviews:
        confidences = calibration.confidences(probabilities, group)
        accepted = np.array([counted(confidences, candidate) for candidate in CANDIDATES])
        found, labelled = np.sign(accepted.sum(1) @ [1, -1]), np.sign(labels.sum(0) @ [1, -1])
        right = ((found == labelled) & (found != 0)).sum(1)
        counts[group] += weight * np.stack(
            np.broadcast_arrays(right, abs(found).sum(1), abs(labelled).sum()), 1
        )
    thresholds = {}
    for group in GROUPS:
        own = counts[group]
        if group not in PRECISION:
            alike = sum(counts[g] for g in GROUPS if g not in PRECISION and g[3:] == group[3:])
            own = own + alike * POOLED_VOICES / alike[0, 2]
        thresholds[group] = _lowest_precise(group, own, PRECISION.get(group, OTHER_PRECISION))
    return thresholds


def _least_person(network: Network, reviews: Sequence[LabelledReview]) -> float:
    counts = np.zeros((len(CANDIDATES), 3))
    for review, document in zip(reviews, annotated(reviews), strict=True):
        judged = judged_people(document, network.read(document, document.sentences), 0)
        # Only the sentences that the labeller was shown can count.
        shown = {t for s in review.sentences for t in document.tokens_within(s.start, s.end)}
        judged = [one for one in judged if one.token in shown]
        labels = [label for sentence in review.sentences for label in sentence.labels]
        labelled = _voices([(label[:-1], 1 if label[-1] == "+" else -1) for label in labels])
        for row, least in zip(counts, CANDIDATES, strict=True):
            found = _voices([(one.person, one.sign) for one in judged if one.confidence >= least])
            row += len(found & labelled), len(found), len(labelled)
    return _lowest_precise("people", counts, PEOPLE_PRECISION)


def _voices(opinions: list[tuple[str, int]]) -> set[tuple[str, bool]]:
    balances: Counter[str] = Counter()
    for person, sign in opinions:
        balances[person] += sign
    return {(person, balance > 0) for person, balance in balances.items() if balance}


def _lowest_precise(name: str, counts: np.ndarray, target: float) -> float:
    """The lowest candidate whose precision is above the target by half its standard error."""
    right, found, labelled = counts.T
    precision = right / found.clip(1)
    enough = precision - 0.5 * np.sqrt(precision * (1 - precision) / found.clip(1)) >= target
    at = int(enough.argmax()) if enough.any() else -1
    f1 = 2 * right[at] / (found[at] + labelled[at])
    print(f"{name}: threshold {CANDIDATES[at]}, voice F1 {f1:.1%}, precision {precision[at]:.1%}")
    return CANDIDATES[at]

"""Measure how well predictions match the true labels, as in Singh et al. 2014, section 3.5."""

from collections import Counter
from collections.abc import Iterable, Set
from math import log2, sqrt

from msgspec import Struct

from sitegen.model import Polarity, polarity_of

CLASSES: tuple[Polarity, Polarity] = ("positive", "negative")
Confusion = dict[str, dict[str, int]]  # the number of texts, by label and then by verdict
Z = 1.959964  # the half-width of a 95% interval, in standard deviations


class Figures(Struct, frozen=True, kw_only=True):
    """The accuracy and other measures of one classifier on one set of texts, mostly from 0 to 1."""

    accuracy: float
    low: float  # the accuracy's 95% Wilson interval
    high: float
    balanced_accuracy: float  # the mean of the classes' recalls
    precision: float  # this and the next two are means weighted by class size
    recall: float
    f_measure: float  # of each class against the verdict of the same name
    best_match_f_measure: float | None = None  # the paper's equation 12; older files lack it
    entropy: float  # of the labels within each verdict, weighted by its size, in bits
    majority: float  # the accuracy of always giving the commoner label
    texts: int
    abstentions: int
    confusion: Confusion

    @property
    def answered(self) -> float:
        """The share of the texts that were predicted as positive or negative, and not neutral."""
        return 1 - self.abstentions / self.texts


def confusion_of(positive: Iterable[bool], scores: Iterable[float]) -> Confusion:
    """Return a confusion matrix from each text's true label and its predicted sentiment score."""
    return tabulate(Counter(zip(map(_label, positive), map(polarity_of, scores), strict=True)))


def tabulate(pairs: Counter[tuple[Polarity, Polarity]]) -> Confusion:
    """Arrange the counts of (true label, prediction) pairs as a confusion matrix."""
    verdicts: tuple[Polarity, ...] = (*CLASSES, "neutral")
    return {label: {verdict: pairs[label, verdict] for verdict in verdicts} for label in CLASSES}


def assigned(confusion: Confusion) -> Confusion:
    """Return a copy of a confusion matrix, with neutral predictions added to the negative ones."""
    return {
        label: {"positive": row["positive"], "negative": row["negative"] + row["neutral"]}
        for label, row in confusion.items()
    }


def measure(confusion: Confusion, *, neutral_is_negative: bool) -> Figures:
    """Compute accuracy and the other measures from a confusion matrix.

    A neutral prediction counts as wrong, or as negative if `neutral_is_negative` is true.
    """
    table = assigned(confusion) if neutral_is_negative else confusion
    sizes = {label: size for label in CLASSES if (size := sum(table[label].values()))}
    given = {verdict: sum(table[c][verdict] for c in CLASSES) for verdict in table["positive"]}
    right = {label: table[label][label] for label in sizes}
    total = sum(sizes.values())

    def weighted(by_class: dict[Polarity, float]) -> float:
        return sum(sizes[label] * value for label, value in by_class.items()) / total

    def f_measure(label: Polarity, verdict: Polarity) -> float:
        return 2 * table[label][verdict] / (sizes[label] + given[verdict])

    accuracy = sum(right.values()) / total
    low, high = wilson_interval(sum(right.values()), total)
    bits = (n * log2(given[v] / n) for row in table.values() for v, n in row.items() if n)
    shares = {
        "accuracy": accuracy,
        "low": low,
        "high": high,
        "balanced_accuracy": sum(right[c] / sizes[c] for c in sizes) / len(sizes),
        "precision": weighted({c: right[c] / max(given[c], 1) for c in sizes}),
        "recall": weighted({c: right[c] / sizes[c] for c in sizes}),
        "f_measure": weighted({c: f_measure(c, c) for c in sizes}),
        # Equation 12 gives each class its best F against any assigned class, even the opposite.
        "best_match_f_measure": weighted({c: max(f_measure(c, v) for v in CLASSES) for c in sizes}),
        "entropy": sum(bits) / total,
        "majority": max(sizes.values()) / total,
    }
    return Figures(
        **{name: round(share, 5) for name, share in shares.items()},
        texts=total,
        abstentions=sum(row["neutral"] for row in confusion.values()),
        confusion=confusion,
    )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% score interval for a proportion (Wilson 1927)."""
    margin = Z * sqrt(successes * (trials - successes) / (trials or 1) + Z**2 / 4)
    centre, total = successes + Z**2 / 2, trials + Z**2
    return max(centre - margin, 0) / total, (centre + margin) / total


def balanced_interval(confusion: Confusion) -> tuple[float, float]:
    """Return a 95% interval for balanced accuracy, for texts that have both labels.

    It combines the Wilson intervals of the two recalls by squaring and adding (Newcombe 1998).
    """
    mean = below = above = 0.0
    for label in CLASSES:
        right, size = confusion[label][label], sum(confusion[label].values())
        recall, (low, high) = right / size, wilson_interval(right, size)
        mean += recall / 2
        below += (recall - low) ** 2
        above += (high - recall) ** 2
    return round(mean - sqrt(below) / 2, 5), round(mean + sqrt(above) / 2, 5)


def precision_recall_f1(right: Set[object], found: Set[object]) -> tuple[float, float, float]:
    """Return the precision, recall and F1 of the items found, given the right items."""
    hits, sizes = len(right & found), (len(found), len(right), (len(found) + len(right)) / 2)
    precision, recall, f1 = (round(hits / (size or 1), 4) for size in sizes)
    return precision, recall, f1


def _label(positive: bool) -> Polarity:
    return "positive" if positive else "negative"

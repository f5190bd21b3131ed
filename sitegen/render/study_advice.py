"""Write the methods page's advice on which classifier to use when, from the measured results."""

from collections.abc import Iterator

from sitegen.render.study_view import Study
from sitegen.render.translator import IN_ENGLISH

Advice = Iterator[tuple[str, str]]  # the reader's situation, and what to use
_SITUATIONS = {
    "aclImdb": ("Full-length film reviews", "IMDb reviews"),
    "critics": ("Critics’ one-line quotes", "quotes"),
    "letterboxd": ("Letterboxd notes", "notes"),
    "D6": ("Tweets", "tweets"),
}


def advice(study: Study) -> list[tuple[str, str]]:
    """Return pairs of a situation, such as "Tweets", and a sentence on the best method for it."""
    parts = (_ready_made, _with_labels, _with_few_labels, _without_training, _warnings)
    return [pair for part in parts for pair in part(study)]


def _ready_made(study: Study) -> Advice:
    for dataset, (situation, texts) in _SITUATIONS.items():
        rows = filter(None, (study.unseen(dataset, method) for method in study.ready_made()))
        ranked = sorted(rows, key=lambda row: -row.balanced_accuracy)
        if len(ranked) < 2:
            continue
        best, second, *_ = ranked
        sentence = (
            f"{study.name(best.method)} is the best ready-made method, at "
            f"{best.balanced_accuracy:.0%} on {best.texts:,} {texts} that it never saw. "
            f"{study.name(second.method)} comes next, at {second.balanced_accuracy:.0%}"
            + ("." if second.texts == best.texts else f" on {second.texts:,} {texts}.")
        )
        if learners := [row for row in study.on(dataset) if study.learns(row.method)]:
            sentence += (
                f" With labelled {texts} to learn from, {study.name(learners[0].method)} "
                f"reaches {learners[0].balanced_accuracy:.0%}."
            )
        yield situation, sentence


def _with_labels(study: Study) -> Advice:
    if method := next(filter(study.learns, study.ranking), None):
        wins = sum(study.rivals_best(study.scores[dataset, method]) for dataset in study.six)
        sentence = (
            f"{study.name(method)} leads the {len(study.ranking)} published methods. It is the "
            f"most accurate, or too close to call, on {wins} of {len(study.six)} datasets."
        )
        yield "Plenty of labelled texts", sentence


def _with_few_labels(study: Study) -> Advice:
    lexicon = next((row for row in study.on("D2") if not study.learns(row.method)), None)
    ahead = [
        (size, -accuracy, curve.method)
        for curve in study.curves("D2")
        for size, accuracy in zip(curve.sizes, curve.accuracies, strict=True)
        if lexicon and accuracy > lexicon.high
    ]
    if ahead:
        size, _, method = min(ahead)
        sentence = (
            f"On long film reviews, {size:,} examples are enough for {study.name(method)} to "
            "pass every method that only looks words up."
        )
        yield "Only a few labelled texts", sentence


def _without_training(study: Study) -> Advice:
    if method := next((method for method in study.ranking if not study.learns(method)), None):
        gap = max(study.ranking.values()) - study.ranking[method]
        sentence = (
            f"{study.name(method)} is the best of the word lists, and is "
            f"{100 * gap:.0f} points behind the leader."
        )
        yield "No training at all", sentence


def _warnings(study: Study) -> Advice:
    bests = (study.on(dataset)[0] for dataset in study.six)
    if hard := [best.dataset for best in bests if best.low <= best.majority]:
        names = IN_ENGLISH.listed(f"{study.datasets[d].about.title.lower()} ({d})" for d in hard)
        yield "Take care", f"On {names}, no method clearly beats always giving the commoner label."

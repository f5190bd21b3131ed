"""Write a movie's one-line summary. Each phrase is a whole sentence, so it can be translated."""

from collections.abc import Sequence

from sitegen.model import Aspect, Card
from sitegen.profiles.consensus import named_aspects
from sitegen.profiles.stance import Stance, Standing, reception, standings
from sitegen.render.translator import IN_ENGLISH, Translator
from sitegen.support.phrases import N_

_RECEPTIONS = {
    "Positive": N_("Positive reviews."),
    "Mostly positive": N_("Mostly positive reviews."),
    "Mixed": N_("Mixed reviews."),
    "Mostly negative": N_("Mostly negative reviews."),
    "Negative": N_("Negative reviews."),
}
# An aspect is a minor topic if fewer reviews than this, and under a fifth of all, speak of it.
_MANY_VOICES = 10


def consensus(
    card: Card,
    method: str,
    aspects: Sequence[Aspect],
    bars: dict[str, Standing] | None = None,
    translator: Translator = IN_ENGLISH,
) -> str:
    """Sum up a movie's reviews, as in 'Mixed reviews. Faulted for story. Praised for acting.'

    If the curator wrote a `consensus` for the movie, that is returned. `method` predicts the
    verdicts of unrated reviews. `bars` has the counts of reviews for and against each aspect. By
    default they are computed from `card`.
    """
    if card.movie.consensus:
        return card.movie.consensus
    bars = standings(card.aspects) if bars is None else bars
    labels = {aspect.id: translator.in_sentence(aspect.label) for aspect in aspects}
    overall, read = reception(card, method), card.reviews - card.unread
    phrases: dict[str, list[str]] = {}
    for id in named_aspects(bars):
        phrases.setdefault(_phrase(bars[id], read, overall.stance), []).append(labels[id])
    _ = translator.gettext
    opening = [_(_RECEPTIONS[overall.words])] if overall.total else []
    sentences = [_(phrase, aspects=_joined(named, translator)) for phrase, named in phrases.items()]
    return " ".join([*opening, *sentences])


def _phrase(bar: Standing, reviews: int, overall: Stance) -> str:
    """Choose the wording for an aspect in a movie's summary, such as "Praised for…".

    If few reviews judge the aspect, the wording is weaker, such as "Some praise for…".
    """
    few = bar.voices < min(_MANY_VOICES, reviews / 5)
    minor = bar.thin or (few and bar.stance != overall)
    if bar.stance == "praised":
        return N_("Some praise for %(aspects)s.") if minor else N_("Praised for %(aspects)s.")
    if bar.stance == "faulted":
        return N_("Some criticism of %(aspects)s.") if minor else N_("Faulted for %(aspects)s.")
    if not bar.leans:
        return N_("Some disagreement on %(aspects)s.") if minor else N_("Divided on %(aspects)s.")
    if bar.praised > bar.faulted:
        return N_("More praised than faulted for %(aspects)s.")
    return N_("More faulted than praised for %(aspects)s.")


def _joined(labels: Sequence[str], translator: Translator) -> str:
    """Join labels as "a, b and c", but with commas only if a label contains "&" or "and"."""
    conjunction = translator.listed(["", ""])
    lists = [label for label in labels if "&" in label or conjunction in label]
    if lists:
        return ", ".join(sorted(labels, key=lambda label: label in lists))
    return translator.listed(labels)

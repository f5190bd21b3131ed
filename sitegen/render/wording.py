"""Turn figures into sentences."""

from collections.abc import Iterable, Sequence

from sitegen.model import OVERALL, Aspect
from sitegen.profiles.stance import Standing

_NAMED = 3  # aspects on each side of a summary
_VERBS = {"praised": "praised for", "faulted": "faulted for", "divided": "divided on"}


def listed(words: Iterable[str]) -> str:
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def in_sentence(label: str) -> str:
    """A label as one item of a list: 'Sets and props' becomes 'sets & props'; 'CGI' stays."""
    return (label.lower() if label[1:].islower() else label).replace(" and ", " & ")


def signed(score: float) -> str:
    """Write a score to one decimal place, so that even a faint one keeps its side."""
    return f"{'+' if score > 0 else '−'}{max(abs(score), 0.1):.1f}" if score else "0"


def summary(standings: dict[str, Standing], aspects: Sequence[Aspect], reviews: int) -> str:
    """Write, say, 'Praised for music, faulted for story', or nothing if nothing can be said.

    Thin evidence is used only when there is no other, and then the sentence says so.
    """
    named = [(standings[a.id], a.label) for a in aspects if a.id != OVERALL and a.id in standings]
    firm = [pair for pair in named if not pair[0].thin]
    sides: dict[str, list[str]] = {}
    for standing, label in sorted(firm or named, key=lambda pair: -abs(pair[0].lean)):
        sides.setdefault(standing.stance, []).append(in_sentence(label))
    parts = [f"{verb} {listed(sides[s][:_NAMED])}" for s, verb in _VERBS.items() if s in sides]
    sentence = ("; " if any("," in part for part in parts[:2]) else ", ").join(parts[:2])
    if parts and not firm:
        return f"{'In one review' if reviews == 1 else 'In a few mentions'}, {sentence}"
    return sentence[:1].upper() + sentence[1:]

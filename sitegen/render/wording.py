"""Turn figures into sentences."""

import re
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


def rating_label(rating: str) -> str:
    """Write "3.5/5" as "★★★½" and "B-" as "Grade B−". Any other kind stays as it is."""
    if re.fullmatch(r"[A-F][-+]?", rating):
        return f"Grade {rating.replace('-', '−')}"
    match = re.fullmatch(r"([0-5])(\.5)?/5", rating)
    return (match and "★" * int(match[1]) + "½" * bool(match[2])) or rating


def summary(standings: dict[str, Standing], aspects: Sequence[Aspect], reviews: int) -> str:
    """Write, say, 'Praised for music, faulted for story', or nothing if nothing can be said.

    Thin evidence is used only when there is no other, and then the sentence says so.
    """
    named = [(s, a.label) for a in aspects if a.id != OVERALL and (s := standings.get(a.id))]
    sure = [pair for pair in named if pair[0].sure and not pair[0].leans]
    firm = [pair for pair in sure if not pair[0].thin]
    sides: dict[str, list[str]] = {}
    for standing, label in sorted(firm or sure, key=lambda pair: _order(pair[0])):
        sides.setdefault(standing.stance, []).append(in_sentence(label))
    # The firmest side comes first, and a division only if there is room.
    told = sorted(sides, key=lambda stance: stance == "divided")[:2]
    parts = [f"{_VERBS[stance]} {_briefly(sides[stance])}" for stance in told]
    sentence = ("; " if any("," in part for part in parts) else ", ").join(parts)
    if parts and not firm:
        return f"{'In one review' if reviews == 1 else 'In a few mentions'}, {sentence}"
    return sentence[:1].upper() + sentence[1:]


def _order(standing: Standing) -> tuple[int, int]:
    """Praise and fault go by how firm they are, and a division by how many take part."""
    return -(
        standing.voices if standing.stance == "divided" else abs(standing.lean)
    ), -standing.lean


def _briefly(labels: Sequence[str]) -> str:
    """List the first few. A label such as 'sets & costumes' is a list already, so it goes last."""
    named = labels[: _NAMED - any("&" in label for label in labels[:_NAMED])]
    if any("&" in label for label in named):
        return ", ".join(sorted(named, key=lambda label: "&" in label))
    return listed(named)

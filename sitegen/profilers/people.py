"""Whose own work an opinion is about."""

from sitegen.profilers.base import Opinion
from sitegen.text import Document


def people_in(opinion: Opinion, document: Document) -> tuple[str, ...]:
    """The cast that a clause on acting names, or the directors for one on direction.

    A name that two of them share is nobody's. A film's only director needs no naming.
    """
    credits = document.credits
    credited = {"acting": credits.cast, "direction": credits.director}.get(opinion.aspect, ())
    if opinion.aspect == "direction" and len(credited) == 1:
        return credited
    start, end = document.span(*opinion.clause)
    named = (
        [person for person in name.people if person in credited]
        for name in document.names
        if start <= name.start < end
    )
    return tuple(dict.fromkeys(bearers[0] for bearers in named if len(bearers) == 1))

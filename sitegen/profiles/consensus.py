"""Choose which aspects are named in a movie's consensus, the one-line summary of its reviews."""

from sitegen.model import OVERALL, JudgedReview, Mention, Profile
from sitegen.profiles.stance import Standing, standings

MOST_NAMED = 4  # aspects; a card has room for as many bars


def named_aspects(bars: dict[str, Standing]) -> list[str]:
    """Return the ids of the aspects that a movie's one-line summary names, most discussed first.

    The most discussed aspect is named, whether it is praised or faulted. Any other must be
    discussed in more than a third as many reviews as that one. An aspect that only one or two
    reviews discuss is left out if the model is unsure of their opinions.
    """
    usable = [id for id, bar in bars.items() if id != OVERALL and (bar.sure or not bar.thin)]
    usable.sort(key=lambda id: (-bars[id].voices, -abs(bars[id].rank_score)))
    return [id for id in usable[:MOST_NAMED] if 3 * bars[id].voices > bars[usable[0]].voices]


def opinions_behind(profile: Profile, profiler: str) -> list[tuple[JudgedReview, Mention]]:
    """Return every opinion that praises or faults an aspect named in a movie's one-line summary.

    The list is empty if the curator wrote that summary, as `consensus` in movie.toml.
    """
    if profile.card.movie.consensus:
        return []
    named = named_aspects(standings(profile.aspects[profiler]))
    return [
        (judged, mention)
        for judged in profile.reviews
        for mention in judged.analysis.mentions
        if mention.aspect in named and (verdict := mention.verdicts.get(profiler)) and verdict.score
    ]


def is_checked(profile: Profile, profiler: str) -> bool:
    """Say whether the curator has checked every opinion that a movie's summary is based on."""
    opinions = opinions_behind(profile, profiler)
    return bool(opinions) and all(mention.verdicts[profiler].correction for _, mention in opinions)

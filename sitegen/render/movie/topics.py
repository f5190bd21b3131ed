"""What is said most within an aspect: words and pairs of words that several reviews share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sitegen.render.movie.quoting import Opinion

_LEAST_REVIEWS = 3
_LEAST_VOICES = 5  # on the aspect
_SHOWN = 5
# A capital marks a name, and an apostrophe a piece of grammar.
_WORD = re.compile(r"(?<![\w'’-])[a-z][a-z-]{2,}(?![\w'’])")
_NEGATED = re.compile(r"(?:n['’]t|\b(?:[Nn](?:ot?|ever|othing)|hardly|without)) (?:\S+ ?){1,3}")
_ONLY_IN_PAIRS = frozenset(
    {"first", "second", "last", "main", "new", "old", "big", "scene", "scenes", "sequences"}
)
# Grammar, and praise or blame so general that the bar has said it already.
_EMPTY = frozenset(
    re.findall(
        r"\w+",
        """a about above absolutely actually after again all almost also although always am among
        an and another any anyone anything are around as at away back be became because become been
        before being between bit both but by came can certainly come comes completely could course
        definitely did do does doing done down during each either else enough entire especially
        even ever every everyone everything extremely fact far feel feels felt few find for found
        from gave get gets give given gives go goes going got had has have having he her here
        highly him himself his how however i if in indeed instead into is it its itself just keep
        kind know least less let like little look looked looks lot lots made make makes making many
        may maybe me might more most much must my now of off often on once one ones only or other
        others our out over overall own part particularly people perhaps plays played pretty
        probably put quite rather real really rest right said same saw say see seem seemed seems
        seen seeing she should simply since so some someone something still such sure take than that
        the their them then there these they thing things think this those though thought through
        throughout till time times to too totally truly two until up us use used usual very want
        was watch watched watching way we well were what when where whether which while who whole
        whom whose why will with work would yet you your
        amazing awesome awful bad badly best better brilliant decent excellent fantastic fine good
        great horrible job liked love loved nice ok okay outstanding perfect poor poorly superb
        terrible wonderful worse worst
        acted actor actors actress cast directed director film films movie movies performance
        performances plot role roles song songs stories storyline screenplay cinema
        believe enjoy enjoyed fails five four guy guys man produced proved recommend recommended
        six three worth""",
    )
)


class Topic(NamedTuple):
    words: str
    praised: int  # reviews that use them in praise
    faulted: int

    @property
    def reviews(self) -> int:
        return self.praised + self.faulted


def said_most(opinions: Sequence[Opinion], names: tuple[str, ...]) -> list[Topic]:
    """Count each review once for a phrase. Spoilers, negated words and `names` are left out."""
    sided = [o for o in opinions if o.verdict.score and not o.source.review.spoiler]
    if len({opinion.source.number for opinion in sided}) < _LEAST_VOICES:
        return []
    ignored = _ignored(names)
    sides: dict[str, dict[int, bool]] = defaultdict(dict)  # phrase -> review -> in praise
    for opinion in sided:
        source, (start, end) = opinion.source, opinion.mention.clause
        for phrase in _phrases(source.review.text[start:end], ignored):
            sides[phrase].setdefault(source.number, opinion.verdict.score > 0)
    return _distinct(
        Topic(phrase, sum(reviews.values()), len(reviews) - sum(reviews.values()))
        for phrase, reviews in sides.items()
        if len(reviews) >= _LEAST_REVIEWS and phrase.removeprefix("the ") not in _ONLY_IN_PAIRS
    )


@lru_cache(maxsize=1)
def _ignored(names: tuple[str, ...]) -> frozenset[str]:
    return _EMPTY.union(_WORD.findall(" ".join(names).lower()))


def _phrases(clause: str, ignored: frozenset[str]) -> list[str]:
    """Each telling word, alone and with a telling word or "the" before it."""
    clause = _NEGATED.sub(". ", clause.replace("The ", "the "))
    words = [word for word in _WORD.findall(clause) if word not in ignored]
    pairs = [f"{one} {other}" for one, other in pairwise(words)] + [f"the {w}" for w in words]
    return words + [pair for pair in pairs if pair in clause]


def _distinct(topics: Iterable[Topic]) -> list[Topic]:
    """Show no word twice. A pair goes before its own words if it has most of their uses."""
    chosen: list[Topic] = []
    used: set[str] = set()
    for topic in sorted(
        topics, key=lambda t: (-t.reviews * (1.6 if " " in t.words else 1), t.words)
    ):
        words = {word.removesuffix("s") for word in topic.words.split()} - {"the"}
        if len(chosen) < _SHOWN and used.isdisjoint(words):
            chosen.append(topic)
            used |= words
    return sorted(chosen, key=lambda topic: -topic.reviews)

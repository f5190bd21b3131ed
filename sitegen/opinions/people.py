"""Find which actors or directors an opinion is about, and whether it praises each of them."""

from collections import defaultdict
from typing import NamedTuple

from sitegen.methods.distilled.network import ASPECTS, Reading
from sitegen.model import Credits, Verdict
from sitegen.opinions.base import ClauseOpinion
from sitegen.opinions.evidence import Evidence
from sitegen.opinions.outline import Outline
from sitegen.text import Document, Span
from sitegen.text.references import find_references

ACTING, DIRECTION = "acting", "direction"
# How much the opinion of the person's craft in the sentence counts, beside that read at their name.
CRAFT_WEIGHT = 0.3


class JudgedPerson(NamedTuple):
    """The network's opinion of one person in one sentence."""

    person: str
    aspect: str  # their craft
    sentence: int  # its place among the sentences that were read
    token: int  # where the person is named
    sign: int
    confidence: float


def judged_people(document: Document, reading: Reading, least: float) -> list[JudgedPerson]:
    """The opinions of people that have at least the given confidence, in the order of the text."""
    if not (references := find_references(document)):
        return []
    numbers = {sentence: number for number, sentence in enumerate(reading.sentences)}
    of_aspects, judged = reading.sides_of_aspects, []
    for sentence, person, tokens in references:
        if (number := numbers.get(document.sentences[sentence])) is None:
            continue  # It repeats an earlier sentence.
        crafts = [
            craft for craft in (ACTING, DIRECTION) if person in _credited(craft, document.credits)
        ]
        craft = max(crafts, key=lambda craft: of_aspects[number, ASPECTS.index(craft)].max())
        at_name = reading.people[reading.tokens.searchsorted(tokens), 1:].mean(0)
        side = int(at_name.argmax())
        of_craft = of_aspects[number, ASPECTS.index(craft), side]
        confidence = float(at_name[side] ** (1 - CRAFT_WEIGHT) * of_craft**CRAFT_WEIGHT)
        if confidence >= least:
            sign = (1, -1)[side]
            judged.append(
                JudgedPerson(person, craft, number, tokens[0], sign, round(confidence, 3))
            )
    return sorted(judged, key=lambda one: one.token)


def with_people(
    opinions: list[ClauseOpinion], judged: list[JudgedPerson], outline: Outline, reading: Reading
) -> list[ClauseOpinion]:
    """Return the opinions, adding to those on acting or direction the people they are about.

    A person is added to the opinion in the same sentence that has the same polarity and the right
    aspect, such as acting for an actor. If there is none, the clause that names the person becomes
    a new opinion. An opinion on direction that judges nobody by name is given to the film's
    director, if the film has only one.
    """
    groups: dict[tuple[int, str], list[JudgedPerson]] = defaultdict(list)
    for one in judged:
        groups[one.sentence, one.aspect].append(one)
    by_craft = {
        (reading.sentences[number], craft): people for (number, craft), people in groups.items()
    }
    result = [o for o in opinions if (o.sentence, o.aspect) not in by_craft]
    for place, people in by_craft.items():
        found = [o for o in opinions if (o.sentence, o.aspect) == place and o.verdict.score]
        result += _shared_out(found, people, outline, reading)
    directors = outline.document.credits.director
    return [
        o._replace(people=directors)
        if o.aspect == DIRECTION and len(directors) == 1 and (o.sentence, o.aspect) not in by_craft
        else o
        for o in result
    ]


def people_named(aspect: str, clause: Span, document: Document) -> tuple[str, ...]:
    """Return the actors or directors that a clause is about, for the paper's profiler."""
    credited = _credited(aspect, document.credits)
    if aspect == DIRECTION and len(credited) == 1:
        return credited
    start, end = document.span(*clause)
    named = (n.people[0] for n in document.names if start <= n.start < end and len(n.people) == 1)
    return tuple(dict.fromkeys(person for person in named if person in credited))


def _credited(aspect: str, credits: Credits) -> tuple[str, ...]:
    return {ACTING: credits.cast, DIRECTION: credits.director}.get(aspect, ())


def _shared_out(
    opinions: list[ClauseOpinion], people: list[JudgedPerson], outline: Outline, reading: Reading
) -> list[ClauseOpinion]:
    """Return one opinion for the people a sentence praises, and one for those it criticises."""
    by_sign = {1 if opinion.verdict.score > 0 else -1: opinion for opinion in opinions}
    for one in people:
        if one.sign not in by_sign:
            clauses = outline.clauses(sentence := reading.sentences[one.sentence])
            clause = next(((c.first, c.end) for c in clauses if one.token < c.end), sentence)
            by_sign[one.sign] = _opinion_of(one, clause, outline.document, reading)
    if len({opinion.clause for opinion in by_sign.values()}) < len(by_sign):
        # One clause takes both sides, as in "Stone outshines the dreadful Quill".
        first, end = by_sign[1].clause
        inside = [one for one in people if first <= one.token < end] or people[:1]
        if second := next((one for one in inside if one.sign != inside[0].sign), None):
            by_sign[-second.sign] = _opinion_of(
                inside[0], (first, second.token), outline.document, reading
            )
            by_sign[second.sign] = _opinion_of(
                second, (second.token, end), outline.document, reading
            )
        else:
            del by_sign[-inside[0].sign]
    return [
        opinion._replace(people=tuple(one.person for one in people if one.sign == sign))
        for sign, opinion in by_sign.items()
    ]


def _opinion_of(
    one: JudgedPerson, clause: Span, document: Document, reading: Reading
) -> ClauseOpinion:
    evidence = Evidence(reading, one.sentence, ASPECTS.index(one.aspect), one.sign)
    verdict = Verdict(
        one.sign * one.confidence, evidence.cues(document, clause), confidence=one.confidence
    )
    return ClauseOpinion(one.aspect, clause, evidence.sentence, verdict)

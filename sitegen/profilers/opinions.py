"""Rules that tell an opinion from a mere mention. The paper's profiler uses none of them."""

import re
from collections.abc import Sequence

from sitegen.model import OVERALL
from sitegen.profilers.targets import Target
from sitegen.site.matrix import HINT, TERM
from sitegen.text import Document
from sitegen.text.clauses import Clause
from sitegen.text.links import words

SHORTEST_QUOTATION = 4  # tokens; fewer are a title or scare quotes
_QUOTATION = re.compile(r'"[^"\n]+"|“[^“”\n]+”')
_BEFORE_VERBS = words("i we you he she they who will would can could must should")
_ELSEWHERE = words("other previous earlier prior next another every any each")
_NARRATING = words("about follows concerns revolves centers centres involves tells")
_EXPECTING = words("expected expecting expect hoped hoping hope anticipated anticipating heard")
_EXPECTING |= words("promised wanted supposed")
_UNMET = words("better more less than not n't never as what like exactly but")
_LIKING = words("love loved like liked enjoy enjoyed adore adored hate hated dislike disliked")
_LIKING |= words("loathed despised avoid skip miss see watch rent")
_ONLY = words("only")
_COMPARING = words("than unlike")
_ASKING = words("is was are were does did do can could")
_PLACING = words("in of on throughout from")


def quoted_tokens(document: Document) -> set[int]:
    """Tokens inside quoted speech, unless the whole text is one quotation."""
    spans = [match.span() for match in _QUOTATION.finditer(document.text)]
    quoted: set[int] = set()
    for tokens in (document.tokens_within(*span) for span in spans):
        if SHORTEST_QUOTATION + 2 <= len(tokens) < 0.7 * len(document.words):
            quoted.update(tokens)
    return quoted


def judged_targets(
    document: Document, clause: Clause, targets: Sequence[Target], opinions: bytes
) -> list[Target]:
    """Those of a clause's targets that its opinion, if it has one, is about."""
    if _only_expects(document, clause) or _only_asks(document, clause):
        return []
    targets = [target for target in targets if not _is_incidental(document, clause, target)]
    if not clause.judges:
        targets = [target for target in targets if not target.is_vague]
    if len(targets) < 2:
        return targets
    parts = [t for t in targets if t.aspect != OVERALL]
    targets = [t for t in parts if t.kind is TERM] or parts or targets
    subjects = [t for t in targets if clause.verb is not None and t.end <= clause.verb]
    # In "the music suits the story", only the music is judged.
    return [
        target
        for target in targets
        if not subjects
        or target in subjects
        or document.tags[target.end - 1] in ("JJ", "VBN")  # "the plot is overlong"
        or True in opinions[max(target.first - 1, 0) : target.end]
    ]


def pronoun_for_the_whole(document: Document, clause: Clause, last_topic: str) -> list[Target]:
    """An "it" or "this" that stands for the film: "this is dull", "I loved it".

    After a sentence on one of the film's parts, "it" stands for that part instead.
    """
    text, tags = document.words, document.tags
    for at in range(clause.first, clause.end):
        if text[at] != "this" and (text[at] != "it" or last_topic != OVERALL):
            continue
        following = tags[at + 1] if at + 1 < clause.end else ""
        if text[at] == "this" and following[:2] in ("NN", "JJ") and text[at + 1] != "one":
            continue
        subject = at - clause.first <= 3 and following[:2] in ("VB", "MD", "RB", "CD", "NN", "PO")
        if subject or (at > clause.first and text[at - 1] in _LIKING):
            return [Target(at, at + 1, OVERALL, HINT)]
    return []


def opinion_end(document: Document, clause: Clause, target: Target) -> int:
    """Where the opinion stops and the plot begins: "a fine film | about a cruel king"."""
    for at in range(target.end, min(target.end + 3, clause.end - 1)):
        if document.words[at] in _NARRATING and document.words[at + 1] != "as":
            later_verb = clause.verb is not None and clause.verb > at + 1
            copula = later_verb and document.words[clause.verb or 0] in ("is", "was")
            return clause.end if copula else at
    return clause.end


def unread_tokens(document: Document, opinions: bytes) -> list[int]:
    """The "only" of "the only good thing", which faults the rest and praises what is named."""
    return [
        at
        for at in document.coded_words.positions(_ONLY)
        if True in opinions[at + 1 : at + 2] and document.words[at - 1] in ("the", "its")
    ]


def _only_expects(document: Document, clause: Clause) -> bool:
    """Whether it is like "I expected a great story". "I expected a better one" does judge."""
    text = document.words[clause.first : clause.end]
    if _EXPECTING.isdisjoint(text[:7]) or not _UNMET.isdisjoint(text):
        return False
    verb = next(at for at, word in enumerate(text) if word in _EXPECTING)
    following = text[verb + 1 : verb + 2]
    has_subject = verb == 0 or "i" in text[:verb] or "we" in text[:verb]
    return following == ["to"] or (has_subject and following != [","])


def _only_asks(document: Document, clause: Clause) -> bool:
    text = document.words
    return text[clause.first] in _ASKING and text[clause.end : clause.end + 1] == ["?"]


def _is_incidental(document: Document, clause: Clause, target: Target) -> bool:
    before = document.words[max(target.first - 2, 0) : target.first]
    last = before[-1] if before else ""
    if not _COMPARING.isdisjoint(before):
        return True
    if target.proper:
        credit = last == "(" and document.words[target.end : target.end + 1] == [")"]
        role = document.words[target.end : target.end + 2] in (["plays", "a"], ["plays", "an"])
        return credit or role or before == ["played", "by"]
    if target.aspect == OVERALL:
        # "The dogs in this film are lovely" judges the dogs.
        in_subject = (
            document.words[clause.first] in ("the", "in") and (clause.verb or 0) >= target.end
        )
        return last in _ELSEWHERE or (in_subject and not _PLACING.isdisjoint(before))
    used_as_verb = last in _BEFORE_VERBS and target.first > clause.first
    used_as_verb |= document.tags[target.first] == "VB" and last == "to"
    used_as_verb |= document.words[target.end : target.end + 1] in (["him"], ["them"], ["me"])
    used_as_verb |= document.tags[max(target.first - 1, 0) : target.end] == ["NN", "VBZ"]
    scene_setting = before == ["in", "the"] and target.first - 2 == clause.first
    return used_as_verb or scene_setting or last in _ELSEWHERE

"""Split a sentence into clauses, so that opinions on different aspects are separated.

The sentence is cut at each conjunction or punctuation mark, and incomplete pieces are joined again:
"the music | and the sets are fine | but the plot drags" becomes two clauses.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from sitegen.model import OVERALL
from sitegen.text.document import Document
from sitegen.text.links import AND, CONTRAST, FIRM, PAUSE, Link, runs_between_links

_FINITE_TAGS = frozenset({"VBZ", "VBD", "VBP", "MD"})
_SUBJECT_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "EX"})
_THE_WHOLE = frozenset({OVERALL})


class Clause(Struct):
    first: int
    end: int
    link: Link  # to what comes before
    topics: set[str]
    has_opinion: bool  # a word of opinion
    verb: int | None  # the first finite one
    has_subject: bool

    @property
    def bare(self) -> bool:
        """Whether the clause has no verb and no word of opinion, like an item of a list."""
        return not self.has_opinion and self.verb is None


class ClauseSplitter:
    """Splits the sentences of one document."""

    def __init__(self, document: Document, topics: Mapping[int, str], opinions: list[bool]) -> None:
        """Prepare to split the sentences of a document into clauses.

        `topics` maps each token that names an aspect to that aspect. `opinions` says for each token
        whether it praises, faults or negates.
        """
        self._document, self._topics, self._opinions = document, topics, opinions
        self._named = sorted(topics)

    def split(self, first: int, end: int) -> list[Clause]:
        """The clauses of a sentence."""
        pieces: list[Clause] = []
        for run in runs_between_links(self._document, first, end):
            pieces += self._cut_between_opinions(*run)
        clauses = pieces[:1]
        for following, piece in enumerate(pieces[1:], 2):
            last = clauses[-1]
            if _belongs_with(self._document, last, piece, pieces[following:]):
                last.end = piece.end
                last.topics |= piece.topics
                last.has_opinion |= piece.has_opinion
                last.verb = piece.verb if last.verb is None else last.verb
            else:
                clauses.append(piece)
        return clauses

    def has_no_contrast(self, clauses: Sequence[Clause]) -> bool:
        """Return True if no word such as "but" or "although" contrasts a sentence's clauses."""
        contrasted = any(clause.link >= CONTRAST for clause in clauses[1:])
        return not contrasted and not _is_conceded(self._document, clauses[0])

    def _cut_between_opinions(self, first: int, end: int, link: Link) -> list[Clause]:
        """Split between two aspects that each have an opinion: "fine acting | in a dull film"."""
        named, opinions = _within(self._named, first, end), self._opinions
        if len(named) < 2 or sum(opinions[first:end]) < 2:
            return [self._piece(first, end, link, named)]
        words, grammar, pieces = self._document.words, self._document.grammar, []
        for left, right in pairwise(named):
            between = range(left + 1, right)
            if prepositions := [at for at in between if words[at] in grammar.prepositions]:
                seam, resume, reach = prepositions[-1], prepositions[-1] + 1, end
            elif right - left > 3 or self._topics[left] == self._topics[right]:
                continue
            elif not any(opinions[first:left]):  # "acting fine plot dull"
                seam, resume, reach = right, right, end
            else:
                seam, resume, reach = left + 1, left + 1, right
            if any(opinions[first:seam]) and any(opinions[seam:reach]):
                pieces.append(self._piece(first, seam, link, _within(named, first, seam)))
                first, link, named = resume, FIRM, _within(named, resume, end)
        return [*pieces, self._piece(first, end, link, named)]

    def _piece(self, first: int, end: int, link: Link, named: list[int]) -> Clause:
        tags, topics = self._document.tags, {self._topics[at] for at in named}
        verbs = (at for at in range(first, end) if tags[at] in _FINITE_TAGS and at not in named)
        verb = next(verbs, None)
        stop = end if verb is None else verb
        has_subject = min(named, default=end) < stop or not _SUBJECT_TAGS.isdisjoint(
            tags[first:stop]
        )
        return Clause(first, end, link, topics, any(self._opinions[first:end]), verb, has_subject)


def _within(tokens: list[int], first: int, end: int) -> list[int]:
    return tokens[bisect_left(tokens, first) : bisect_left(tokens, end)]


def _is_conceded(document: Document, clause: Clause) -> bool:
    return clause.first > 0 and document.words[clause.first - 1] in document.grammar.concessions


def _belongs_with(document: Document, last: Clause, piece: Clause, rest: Sequence[Clause]) -> bool:
    """Whether `piece`, a fragment of a sentence, should be joined to the previous clause `last`.

    `rest` holds the fragments that follow `piece`.
    """
    conceded = _is_conceded(document, last)
    if piece.link is FIRM or (conceded and piece.has_subject and last.topics != _THE_WHOLE):
        return False
    if last.topics == _THE_WHOLE and piece.topics <= last.topics:
        return True
    predicate = piece.verb == piece.first and piece.link is not CONTRAST
    if predicate and last.topics and piece.topics <= _THE_WHOLE:
        return True
    if (
        piece.verb is None
        and last.verb is not None
        and piece.topics
        and piece.topics <= last.topics
    ):
        return True  # "the editing is brisk | but rushed"
    if not piece.topics:
        refers_back = document.words[piece.first] in document.grammar.pronouns
        continues = not piece.has_subject or refers_back or not last.has_opinion
        return continues if last.topics else piece.link is not CONTRAST
    if piece.link is CONTRAST:
        return False
    if not last.topics:
        return last.verb is None or not (piece.has_subject or piece.has_opinion)
    if piece.bare:
        is_label = document.words[piece.end : piece.end + 1] in ([":"], ["-"], ["--"])
        return last.bare or not (is_label or _opens_a_subject(document, rest))
    return last.bare


def _opens_a_subject(document: Document, rest: Sequence[Clause]) -> bool:
    """Whether the next fragments of a sentence, `rest`, complete a plural subject with "and".

    In "the sets | and songs are dull", they do, so "the sets" belongs with the words after it.
    """
    for piece in rest:
        if piece.link not in (AND, PAUSE):
            break
        if piece.verb is not None:
            singular = document.tags[piece.verb] == "VBZ" or document.words[piece.verb] == "was"
            noun = document.tags[piece.first] != "PRP"
            return piece.link is AND and piece.has_subject and noun and not singular
        if piece.has_opinion:
            break
    return False

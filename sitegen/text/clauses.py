"""Split a sentence so that each topic keeps its own opinion.

The sentence is cut at every link, and the pieces that cannot stand alone are joined up again:
"the music | and the sets are fine | but the plot drags" becomes two clauses.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from sitegen.model import OVERALL
from sitegen.text.document import Document, positions
from sitegen.text.links import CONCESSIONS, PREPOSITIONS, Link, find_links

FINITE_TAGS = frozenset({"VBZ", "VBD", "VBP", "MD"})
_SUBJECT_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "EX"})
_REFERRING = frozenset({"it", "they", "he", "she", "his", "her", "its", "which", "who", "both"})


@dataclass(slots=True)
class Clause:
    first: int
    end: int
    link: Link  # to what comes before
    topics: set[str]
    judges: bool  # holds a word of opinion
    verb: int | None  # the first finite one
    has_subject: bool
    refers_back: bool

    @property
    def bare(self) -> bool:
        """Whether it only names something, like the items of a list."""
        return not self.judges and self.verb is None


def split_clauses(
    document: Document, first: int, end: int, topics: Mapping[int, str], opinions: Set[int]
) -> list[Clause]:
    """`topics` gives the topic of each token that names one, `opinions` the tokens that judge."""
    pieces = [
        _describe(document, start, stop, link, topics, opinions)
        for run in find_links(document, first, end)
        for start, stop, link in _cut_between_opinions(document, *run, topics, opinions)
    ]
    clauses: list[Clause] = []
    for number, piece in enumerate(pieces):
        if clauses and _belongs_with(document, clauses[-1], piece, pieces[number + 1 :]):
            last = clauses[-1]
            last.end = piece.end
            last.topics |= piece.topics
            last.judges |= piece.judges
            last.verb = piece.verb if last.verb is None else last.verb
        else:
            clauses.append(piece)
    return clauses


def is_of_one_mind(document: Document, clauses: Sequence[Clause]) -> bool:
    """Whether nothing in a sentence sets one of its clauses against another."""
    contrasted = any(clause.link >= Link.CONTRAST for clause in clauses[1:])
    return not contrasted and not _is_conceded(document, clauses[0])


def _is_conceded(document: Document, clause: Clause) -> bool:
    return clause.first > 0 and document.words[clause.first - 1] in CONCESSIONS


def _cut_between_opinions(
    document: Document,
    first: int,
    end: int,
    link: Link,
    topics: Mapping[int, str],
    opinions: Set[int],
) -> Iterator[tuple[int, int, Link]]:
    """Part "fine acting in a dull film", and "fine acting dull plot", at their seam."""
    named = sorted(topics.keys() & range(first, end))
    for left, right in pairwise(named):
        if prepositions := positions(PREPOSITIONS, document.words[left + 1 : right], left + 1):
            seam, resume, reach = prepositions[-1], prepositions[-1] + 1, end
        elif right - left > 3 or topics[left] == topics[right]:
            continue
        elif opinions.isdisjoint(range(first, left)):  # "acting fine plot dull"
            seam, resume, reach = right, right, end
        else:
            seam, resume, reach = left + 1, left + 1, right
        if not any(map(opinions.isdisjoint, (range(first, seam), range(seam, reach)))):
            yield first, seam, link
            first, link = resume, Link.FIRM
    yield first, end, link


def _describe(
    document: Document,
    first: int,
    end: int,
    link: Link,
    topics: Mapping[int, str],
    opinions: Set[int],
) -> Clause:
    tokens, tags = range(first, end), document.tags
    verb = next((i for i in tokens if tags[i] in FINITE_TAGS and i not in topics), None)
    named = topics.keys() & tokens
    lead_in = end if verb is None else verb
    has_subject = min(named, default=end) < lead_in or not _SUBJECT_TAGS.isdisjoint(
        tags[first:lead_in]
    )
    return Clause(
        first,
        end,
        link,
        topics=set(map(topics.__getitem__, named)),
        judges=not opinions.isdisjoint(tokens),
        verb=verb,
        has_subject=has_subject,
        refers_back=document.words[first] in _REFERRING,
    )


def _belongs_with(document: Document, last: Clause, piece: Clause, rest: Sequence[Clause]) -> bool:
    conceded = _is_conceded(document, last)
    if piece.link is Link.FIRM or (conceded and piece.has_subject and last.topics != {OVERALL}):
        return False
    if last.topics == {OVERALL} and piece.topics <= last.topics:
        return True
    predicate = piece.verb == piece.first and piece.link is not Link.CONTRAST
    if predicate and last.topics and piece.topics <= {OVERALL}:
        return True
    if (
        piece.verb is None
        and last.verb is not None
        and piece.topics
        and piece.topics <= last.topics
    ):
        return True  # "the editing is brisk | but rushed"
    if not piece.topics:
        continues = not piece.has_subject or piece.refers_back or not last.judges
        return continues if last.topics else piece.link is not Link.CONTRAST
    if piece.link is Link.CONTRAST:
        return False
    if not last.topics:
        return last.verb is None or not (piece.has_subject or piece.judges)
    if piece.bare:
        is_label = document.words[piece.end : piece.end + 1] in ([":"], ["-"], ["--"])
        return last.bare or not (is_label or _opens_a_subject(document, rest))
    return last.bare


def _opens_a_subject(document: Document, rest: Sequence[Clause]) -> bool:
    """Whether the list goes on to a plural verb: "…, the sets | and the songs are dull"."""
    for piece in rest:
        if piece.link not in (Link.AND, Link.PAUSE):
            break
        if piece.verb is not None:
            singular = document.tags[piece.verb] == "VBZ" or document.words[piece.verb] == "was"
            noun = document.tags[piece.first] != "PRP"
            return piece.link is Link.AND and piece.has_subject and noun and not singular
        if piece.judges:
            break
    return False

"""Reviews as a teacher reads them: runs of sentences, in its own word pieces."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from sitegen.datasets.opinions import LabelledReview
from sitegen.model import Credits
from sitegen.text.masking import mask_non_evidence
from sitegen.text.names import Role

START, PADDING, END = 0, 1, 2  # the ids of the special pieces, in both teachers
LONGEST_RUN, LONGEST_SENTENCE, LONGEST_INPUT = 256, 200, 510  # in pieces
PIECES_PER_BATCH = 700
_WORD = re.compile(r"\w{2,}")


class Run(NamedTuple):
    """Consecutive sentences of one review. The lists have an item for each piece."""

    review: int
    sentences: range
    ids: list[int]
    roles: list[int]
    owners: list[int]  # the piece's sentence within the run, or -1
    places: list[int]  # the offset of the piece's last character in the review, or -1


def make_runs(reviews: Sequence[LabelledReview], tokenizer: Tokenizer) -> list[Run]:
    return [run for n, review in enumerate(reviews) for run in _runs(n, review, tokenizer)]


def in_batches(runs: list[Run]) -> list[list[Run]]:
    """Put runs of about the same length together, so that little is padding."""
    batches: list[list[Run]] = [[]]
    for run in sorted(runs, key=lambda run: (len(run.ids), hash(tuple(run.ids)))):
        if (len(batches[-1]) + 0.5) * len(run.ids) > PIECES_PER_BATCH:
            batches.append([])
        batches[-1].append(run)
    return batches


def credited_words(text: str, credits: Credits) -> Iterator[tuple[slice, list[str]]]:
    """Find every capitalised word that is part of a credited name, with the people who bear it.

    Unlike the product, this does not ask whether the word is someone else's name. The teacher can
    tell that from the sentence.
    """
    bearers = defaultdict(list)
    for person in dict.fromkeys(credits.director + credits.cast):
        for word in _WORD.findall(person):
            bearers[word].append(person)
    for word in _WORD.finditer(text) if bearers else ():
        if word[0] in bearers:
            yield slice(*word.span()), bearers[word[0]]


def _runs(number: int, review: LabelledReview, tokenizer: Tokenizer) -> Iterator[Run]:
    text, roles = mask_non_evidence(review.text, review.language), _roles(review)
    pieces = []
    for start, end, _ in review.sentences:
        encoded = tokenizer.encode(text[start:end], add_special_tokens=False)
        places = [start + stop - 1 for _, stop in encoded.offsets]
        pieces.append([*zip(encoded.ids, places, strict=True)][:LONGEST_SENTENCE])
    # Runs of even length leave no last sentence without its context.
    ends = np.cumsum([len(sentence) for sentence in pieces]).clip(1)
    parts = (ends - 1) * (ends[-1] // LONGEST_RUN + 1) // ends[-1]
    for part in np.unique(parts):
        chosen = np.flatnonzero(parts == part).tolist()
        rows = [(piece, roles[at], n - chosen[0], at) for n in chosen for piece, at in pieces[n]]
        rows = [(START, 0, -1, -1), *rows[:LONGEST_INPUT], (END, 0, -1, -1)]
        yield Run(number, range(chosen[0], chosen[-1] + 1), *map(list, zip(*rows, strict=True)))


def _roles(review: LabelledReview) -> list[int]:
    """For each character, whether it is in the title, the director's name or an actor's name."""
    roles, credits = np.zeros(len(review.text), int), review.credits
    for characters, people in credited_words(review.text, credits):
        roles[characters] = Role.CAST if set(credits.director).isdisjoint(people) else Role.DIRECTOR
    if len(credits.title) > 1:
        for title in re.finditer(rf"\b{re.escape(credits.title)}\b", review.text, re.IGNORECASE):
            roles[slice(*title.span())] = Role.TITLE
    return roles.tolist()

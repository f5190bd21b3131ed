"""Find the sentences that speak of each credited person, by name or as "he" or "she"."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from sitegen.support.languages import ENGLISH
from sitegen.text.document import Document


class Reference(NamedTuple):
    sentence: int  # its place among the document's sentences
    person: str
    tokens: list[int]  # of the name, or of the pronoun


def find_references(document: Document) -> list[Reference]:
    """Find each sentence that names a credited person, or refers to one with a pronoun.

    A name that could mean two of the people is ignored. A pronoun counts only if its own sentence
    names no credited person, and the previous sentence names exactly one.
    """
    named: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for name in document.names:
        if name.people and (tokens := document.tokens_within(name.start, name.end)):
            people = named[bisect_right(document.sentences, (tokens[0], len(document.words))) - 1]
            if len(name.people) == 1:
                people[name.people[0]] += tokens
    references = []
    for number, people in named.items():
        references += [Reference(number, person, tokens) for person, tokens in people.items()]
        if (
            len(people) == 1
            and number + 1 not in named
            and (pronoun := _pronoun(document, number + 1))
        ):
            references.append(Reference(number + 1, next(iter(people)), pronoun))
    return references


def _pronoun(document: Document, sentence: int) -> list[int]:
    """The first "he" or "she" of a sentence, unless another person's name stands before it."""
    if sentence < len(document.sentences):
        first, end = document.sentences[sentence]
        for token in range(first, end):
            if document.words[token] in document.grammar.person_pronouns:
                return [token]
            if _is_a_name(document, token, first):
                break
    return []


def _is_a_name(document: Document, token: int, first: int) -> bool:
    """Whether a token is a proper noun. Without a tagger, a capital in mid-sentence shows it."""
    if document.language == ENGLISH:
        return document.tags[token] == "NNP"
    has_capital = document.text[document.starts[token]].isupper()
    return has_capital and token > first and not document.grammar.capitalises_nouns

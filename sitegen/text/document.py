"""A text with its tokens, tags, sentences and names, which every method and profiler reads."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sitegen.model import Credits, Span
from sitegen.support.languages import ENGLISH
from sitegen.text.grammar import Grammar, grammar_of
from sitegen.text.masking import mask_non_evidence
from sitegen.text.names import Name, find_names
from sitegen.text.sentences import split_sentences
from sitegen.text.tagger import tag
from sitegen.text.tokens import tokenise

TOKENS_PER_BATCH = 500_000


@dataclass(frozen=True, eq=False)
class Document:
    """A text and its tokens. Block quotes, links and written ratings yield no tokens."""

    text: str
    words: list[str]  # in lower case; "isn’t" is "is", "n't"
    tags: list[str]  # Penn Treebank's; other languages have only those of common verbs and pronouns
    starts: list[int]  # character offsets into the text
    ends: list[int]
    sentences: list[Span]
    credits: Credits
    names: list[Name]  # of the credits, where the text has them
    language: str  # whose rules split the text

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.language)

    def span(self, first: int, end: int) -> Span:
        """Return the character offsets of the tokens from `first` up to `end`."""
        return self.starts[first], self.ends[end - 1]

    def tokens_within(self, start: int, end: int) -> range:
        """Return the numbers of the tokens that begin between two character offsets."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))


class _Untagged(NamedTuple):
    text: str
    credits: Credits
    language: str
    tokens: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[Span]


def annotate(
    texts: Sequence[str], credits: Sequence[Credits] = (), languages: Sequence[str] = ()
) -> list[Document]:
    """Split, tokenise and tag, and find the credits' names. More texts in a call are faster.

    Without `languages`, the rules of English are used. They give usable tokens in any language.
    """
    documents: list[Document] = []
    batch, size = [], 0
    for number, text in enumerate(texts):
        language = languages[number] if languages else ENGLISH
        batch.append(_split(text, credits[number] if credits else Credits(), language))
        size += len(batch[-1].tokens)
        if size >= TOKENS_PER_BATCH or number + 1 == len(texts):
            documents += _tagged(batch)
            batch, size = [], 0
    return documents


def _split(text: str, credits: Credits, language: str) -> _Untagged:
    evidence = mask_non_evidence(text, language)
    tokens, starts, ends = tokenise(evidence, language)
    sentences = split_sentences(evidence, tokens, starts, language)
    for first, end in sentences:
        # A shouted sentence would be tagged as a string of names.
        if not tokens[(first + end) // 2].islower() and " ".join(tokens[first:end]).isupper():
            tokens[first:end] = map(str.lower, tokens[first:end])
    return _Untagged(text, credits, language, tokens, starts, ends, sentences)


def _tagged(batch: list[_Untagged]) -> Iterator[Document]:
    english = [one for one in batch if one.language == ENGLISH]
    lengths = [end - first for one in english for first, end in one.sentences]
    english_tags = iter(tag([token for one in english for token in one.tokens], lengths))
    for text, credits, language, tokens, starts, ends, sentences in batch:
        words = list(map(str.lower, tokens))
        if language == ENGLISH:
            tags = list(islice(english_tags, len(tokens)))
        else:
            tags = _listed_tags(words, grammar_of(language))
        names = find_names(text, words, credits, language)
        yield Document(text, words, tags, starts, ends, sentences, credits, names, language)


def _listed_tags(words: list[str], grammar: Grammar) -> list[str]:
    """Return part-of-speech tags from word lists, for a language that has no trained tagger.

    A listed verb gets "VBP", a listed pronoun "PRP", and any other word "".
    """
    return ["VBP" if w in grammar.verbs else "PRP" if w in grammar.pronouns else "" for w in words]

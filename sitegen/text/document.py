"""The annotation that every method and profiler reads."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sitegen.model import Credits, Span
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
    tags: list[str]  # Penn Treebank
    starts: list[int]  # character offsets into the text
    ends: list[int]
    sentences: list[Span]
    credits: Credits
    names: list[Name]  # of the credits, where the text has them

    def span(self, first: int, end: int) -> Span:
        """The characters that a run of tokens covers."""
        return self.starts[first], self.ends[end - 1]

    def tokens_within(self, start: int, end: int) -> range:
        """The tokens that begin among a run of characters."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))


class _Untagged(NamedTuple):
    text: str
    credits: Credits
    tokens: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[Span]


def annotate(texts: Sequence[str], credits: Sequence[Credits] = ()) -> list[Document]:
    """Split, tokenise and tag, and find the credits' names. More texts in a call are faster."""
    documents: list[Document] = []
    batch, size = [], 0
    for number, text in enumerate(texts):
        batch.append(_split(text, credits[number] if credits else Credits()))
        size += len(batch[-1].tokens)
        if size >= TOKENS_PER_BATCH or number + 1 == len(texts):
            documents += _tagged(batch)
            batch, size = [], 0
    return documents


def _split(text: str, credits: Credits) -> _Untagged:
    evidence = mask_non_evidence(text)
    tokens, starts, ends = tokenise(evidence)
    sentences = split_sentences(evidence, tokens, starts)
    for first, end in sentences:
        # A shouted sentence would be tagged as a string of names.
        if not tokens[(first + end) // 2].islower() and " ".join(tokens[first:end]).isupper():
            tokens[first:end] = map(str.lower, tokens[first:end])
    return _Untagged(text, credits, tokens, starts, ends, sentences)


def _tagged(batch: list[_Untagged]) -> Iterator[Document]:
    lengths = [end - first for one in batch for first, end in one.sentences]
    all_tags = iter(tag([token for one in batch for token in one.tokens], lengths))
    for text, credits, tokens, starts, ends, sentences in batch:
        words, tags = list(map(str.lower, tokens)), list(islice(all_tags, len(tokens)))
        names = find_names(text, credits)
        yield Document(text, words, tags, starts, ends, sentences, credits, names)

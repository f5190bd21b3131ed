"""The annotation that every method and profiler reads."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import astuple

from sitegen.text.glossary import Coded
from sitegen.text.masking import mask_non_evidence
from sitegen.text.sentences import split_sentences
from sitegen.text.tagger import tag
from sitegen.text.tokens import tokenise

TOKENS_PER_BATCH = 500_000


class Annotation(Struct, frozen=True):
    """A text and its tokens. Block quotes, links and written ratings yield no tokens."""

    text: str
    words: list[str]  # in lower case; "isn’t" is "is", "n't"
    tags: list[str]  # Penn Treebank
    starts: list[int]  # character offsets into the text
    ends: list[int]
    sentences: list[tuple[int, int]]  # the first token, and the one after the last


class Document(Annotation, frozen=True):
    """An annotation whose words and tags can be looked up all at once."""

    coded_words: Coded
    coded_tags: Coded

    @property
    def annotation(self) -> Annotation:
        return Annotation(self.text, self.words, self.tags, self.starts, self.ends, self.sentences)

    def span(self, first: int, end: int) -> tuple[int, int]:
        """The characters that a run of tokens covers."""
        return self.starts[first], self.ends[end - 1]

    def sentence_at(self, token: int) -> tuple[int, int]:
        return self.sentences[bisect_left(self.sentences, (token + 1,)) - 1]

    def tokens_within(self, start: int, end: int) -> range:
        """The tokens that begin among a run of characters."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))


class _Untagged(Struct):
    text: str
    tokens: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[tuple[int, int]]


def annotate(texts: Sequence[str]) -> list[Document]:
    """Split, tokenise and tag. The more texts in one call, the faster each."""
    documents: list[Document] = []
    batch, size = [], 0
    for number, text in enumerate(texts, 1):
        batch.append(_split(text))
        size += len(batch[-1].tokens)
        if size >= TOKENS_PER_BATCH or number == len(texts):
            documents += _tagged(batch)
            batch, size = [], 0
    return documents


def as_documents(annotations: Sequence[Annotation]) -> list[Document]:
    lengths = [len(annotation.words) for annotation in annotations]
    words = Coded.of(chain.from_iterable(a.words for a in annotations)).split(lengths)
    tags = Coded.of(chain.from_iterable(a.tags for a in annotations)).split(lengths)
    return [
        Document(*astuple(a), *coded) for a, *coded in zip(annotations, words, tags, strict=True)
    ]


def _split(text: str) -> _Untagged:
    evidence = mask_non_evidence(text)
    tokens, starts, ends = tokenise(evidence)
    sentences = split_sentences(evidence, tokens, starts)
    for first, end in sentences:
        # A shouted sentence would be tagged as a string of names.
        if not tokens[(first + end) // 2].islower() and " ".join(tokens[first:end]).isupper():
            tokens[first:end] = map(str.lower, tokens[first:end])
    return _Untagged(text, tokens, starts, ends, sentences)


def _tagged(batch: list[_Untagged]) -> list[Document]:
    tokens = Coded.of(chain.from_iterable(one.tokens for one in batch))
    all_tags = tag(tokens, [end - first for one in batch for first, end in one.sentences])
    lengths = [len(one.tokens) for one in batch]
    coded = zip(tokens.respelled(str.lower).split(lengths), all_tags.split(lengths), strict=True)
    return [
        Document(
            one.text,
            words.decode(),
            tags.decode(),
            one.starts,
            one.ends,
            one.sentences,
            words,
            tags,
        )
        for one, (words, tags) in zip(batch, coded, strict=True)
    ]

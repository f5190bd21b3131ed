"""The annotation that every method and profiler reads."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice
from sys import intern

from sitegen.text.masking import mask_non_evidence
from sitegen.text.sentences import split_sentences
from sitegen.text.tagger import tag
from sitegen.text.tokens import tokenise

TOKENS_PER_BATCH = 250_000


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its tokens. Block quotes, links and written ratings yield no tokens."""

    text: str
    words: list[str]  # in lower case; "isn’t" is "is", "n't"
    tags: list[str]  # Penn Treebank
    starts: list[int]  # character offsets into the text
    ends: list[int]
    sentences: list[tuple[int, int]]  # the first token, and the one after the last

    def span(self, first: int, end: int) -> tuple[int, int]:
        """The characters that a run of tokens covers."""
        return self.starts[first], self.ends[end - 1]

    def tokens_within(self, start: int, end: int) -> range:
        """The tokens that begin among a run of characters."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))


def positions(wanted: Container[str], items: list[str], start: int = 0) -> list[int]:
    """Where the wanted ones are among words or tags, counting from `start`."""
    return list(compress(count(start), map(wanted.__contains__, items)))


def annotate(texts: Sequence[str]) -> list[Document]:
    """Split, tokenise and tag. The more texts in one call, the faster each."""
    documents: list[Document] = []
    untagged: list[Document] = []
    batch: list[str] = []
    for number, text in enumerate(texts, 1):
        evidence = mask_non_evidence(text)
        tokens, starts, ends = tokenise(evidence)
        words = list(map(intern, map(str.lower, tokens)))
        sentences = split_sentences(evidence, tokens, starts)
        untagged.append(Document(text, words, [], starts, ends, sentences))
        batch += _as_the_tagger_learned(tokens, words, sentences)
        if len(batch) >= TOKENS_PER_BATCH or number == len(texts):
            lengths = [end - first for document in untagged for first, end in document.sentences]
            tags = iter(tag(batch, lengths))
            for document in untagged:
                document.tags.extend(islice(tags, len(document.words)))
            documents += untagged
            untagged, batch = [], []
    return documents


def _as_the_tagger_learned(
    tokens: list[str], words: list[str], sentences: list[tuple[int, int]]
) -> list[str]:
    """Lower the case of shouted sentences, which would be tagged as strings of names."""
    tokens = tokens.copy()
    for first, end in sentences:
        if not tokens[(first + end) // 2].islower() and " ".join(tokens[first:end]).isupper():
            tokens[first:end] = words[first:end]
    return tokens

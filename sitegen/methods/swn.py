"""The SentiWordNet methods of Singh, Piryani, Waila & Devaraj 2014, section 3.4."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from sitegen.arrays import load_arrays, unpack_words
from sitegen.model import Cue
from sitegen.resources import DATA
from sitegen.text import Document, positions

NEGATIONS = frozenset({"not", "n't", "never"})
ADVERB_TAGS = frozenset({"RB", "RBR", "RBS"})
_ADJECTIVES = dict.fromkeys(("JJ", "JJR", "JJS"), "a")
_PART_OF_SPEECH = _ADJECTIVES | dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "v")


@cache
def lexicon() -> dict[str, dict[str, float]]:
    """Positive minus negative, averaged over a lemma's senses, by part of speech and word."""
    stored = load_arrays(DATA / "sentiwordnet.npz")
    return {
        pos: dict(
            zip(unpack_words(stored[f"{pos}_words"]), stored[f"{pos}_scores"].tolist(), strict=True)
        )
        for pos in "arv"
    }


def modify(word: float, adverb: float, weight: float) -> float:
    """word + weight × adverb, but a positive adverb deepens a negative word. Within [-1, 1]."""
    shift = -weight * adverb if word < 0 < adverb else weight * adverb
    return max(-1.0, min(1.0, word + shift))


@dataclass(frozen=True)
class SentiWordNet:
    """The sum over adjectives, plus `verb_weight` times the sum over verbs.

    With an `adverb_weight`, the run of adverbs before a word modifies it, nearest first, and
    "not", "n't" or "never" among them reverses it. `swn-adj` has neither weight, `swn-aac` the
    first, and `swn-aaavc` both.
    """

    adverb_weight: float | None = None
    verb_weight: float = 0.0

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [
            round(sum(score for _, _, score in self.phrases(document, 0, len(document.words))), 9)
            for document in documents
        ]

    def cues(self, document: Document) -> list[Cue]:
        phrases = self.phrases(document, 0, len(document.words))
        return [Cue(*document.span(first, end), score) for first, end, score in phrases]

    def phrases(self, document: Document, start: int, end: int) -> Iterator[tuple[int, int, float]]:
        """The token range and weighted score of each scoring phrase between two tokens."""
        words, tags, scores = document.words, document.tags, lexicon()
        heads = _PART_OF_SPEECH if self.verb_weight else _ADJECTIVES
        for head in positions(heads, tags[start:end], start):
            pos = heads[tags[head]]
            if not (score := scores[pos].get(words[head])):
                continue
            first, sign = head, 1
            while self.adverb_weight is not None and first > start:
                if words[first - 1] in NEGATIONS:
                    sign = -sign
                elif tags[first - 1] in ADVERB_TAGS:
                    score = modify(score, scores["r"].get(words[first - 1], 0), self.adverb_weight)
                else:
                    break
                first -= 1
            yield first, head + 1, sign * (self.verb_weight if pos == "v" else 1.0) * score

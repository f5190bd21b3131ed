"""Score a text by adding up its words' scores in the SentiWordNet lexicon.

These are the methods of Singh, Piryani, Waila & Devaraj 2014, section 3.4.
"""

from dataclasses import dataclass
from functools import cache

from sitegen.methods.base import Scorer
from sitegen.methods.features import NEGATIONS
from sitegen.model import Cue
from sitegen.support.arrays import load_arrays, unpack_words
from sitegen.support.resources import DATA
from sitegen.text import Document

ADVERB_TAGS = frozenset({"RB", "RBR", "RBS"})
ADJECTIVE_TAGS = frozenset({"JJ", "JJR", "JJS"})
VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})

Head = tuple[int, float]  # the position of an adjective or verb, and its score
Phrase = tuple[int, int, float]  # the start and end of some tokens, and their weighted score


@cache
def lexicon() -> dict[str, dict[str, float]]:
    """Load SentiWordNet's scores for adjectives ("a"), adverbs ("r") and verbs ("v").

    A word's score is its positive score minus its negative score, averaged over its meanings.
    """
    stored = load_arrays(DATA / "sentiwordnet.npz")
    return {
        pos: dict(
            zip(unpack_words(stored[f"{pos}_words"]), stored[f"{pos}_scores"].tolist(), strict=True)
        )
        for pos in "arv"
    }


def modify(word: float, adverb: float, weight: float) -> float:
    """Add weight × an adverb's score to a word's score, and keep the result between -1 and 1.

    A positive adverb makes a negative word more negative, as in "really bad".
    """
    shift = -weight * adverb if word < 0 < adverb else weight * adverb
    return max(-1.0, min(1.0, word + shift))


@dataclass(frozen=True)
class SentiWordNet(Scorer):
    """Scores a text as the sum of its adjectives' scores, plus `verb_weight` times its verbs'.

    With an `adverb_weight`, the adverbs before a word modify its score, the nearest first, and
    "not", "n't" or "never" among them reverses it. `swn-adj` uses neither weight, `swn-aac` uses
    `adverb_weight`, and `swn-aaavc` uses both.
    """

    adverb_weight: float | None = None
    verb_weight: float = 0.0

    def score(self, document: Document) -> float:
        return round(sum((score for _, _, score in self._all_phrases(document)), 0.0), 9)

    def cues(self, document: Document) -> list[Cue]:
        phrases = self._all_phrases(document)
        return [Cue(*document.span(first, end), score) for first, end, score in phrases]

    def heads(self, document: Document) -> list[Head]:
        """Return the index and SentiWordNet score of each adjective that the lexicon scores.

        Verbs are included too, unless `verb_weight` is 0.
        """
        scores = dict.fromkeys(ADJECTIVE_TAGS, lexicon()["a"])
        if self.verb_weight:
            scores |= dict.fromkeys(VERB_TAGS, lexicon()["v"])
        words = document.words
        return [
            (at, score)
            for at, tag in enumerate(document.tags)
            if tag in scores and (score := scores[tag].get(words[at]))
        ]

    def phrases(self, document: Document, heads: list[Head], start: int = 0) -> list[Phrase]:
        """Score each adjective or verb in `heads` together with the adverbs just before it.

        Return (start, end, score) for each such phrase. Adverbs before the index `start` are
        ignored.
        """
        words, tags, adverbs = document.words, document.tags, lexicon()["r"]
        phrases = []
        for head, score in heads:
            first, weight = head, self.verb_weight if tags[head] in VERB_TAGS else 1.0
            while self.adverb_weight is not None and first > start:
                if words[first - 1] in NEGATIONS:
                    weight = -weight
                elif tags[first - 1] in ADVERB_TAGS:
                    score = modify(score, adverbs.get(words[first - 1], 0), self.adverb_weight)
                else:
                    break
                first -= 1
            phrases.append((first, head + 1, weight * score))
        return phrases

    def _all_phrases(self, document: Document) -> list[Phrase]:
        return self.phrases(document, self.heads(document))

"""Verdicts on whole texts, with the words that drove them."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from sitegen.methods.distilled.cues import Shares, strongest_cues
from sitegen.methods.distilled.network import Network
from sitegen.methods.distilled.ngrams import NgramModel
from sitegen.methods.distilled.runs import Floats, Ids, Runs, join
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.model import Cue, Verdict
from sitegen.support.arrays import Arrays, load_arrays, unpack_words
from sitegen.support.resources import DATA
from sitegen.text import Document
from sitegen.text.glossary import Flags

SHORT, LONG = 25, 120  # tokens: between these, the blend moves from one set of weights to the other
SURE = 0.5  # the n-grams' margin, about 93%


class Doubt(NamedTuple):
    """Evidence weaker than this is neutral."""

    polar: float
    log_odds: float

    def scores(self, log_odds: Floats, polar: Floats) -> list[float]:
        """2p − 1, where p is the calibrated probability of being positive."""
        weak = (polar < self.polar) | (np.abs(log_odds) < self.log_odds)
        scores: list[float] = np.where(weak, 0, np.tanh(log_odds / 2).round(3)).tolist()
        return scores


TEXT_DOUBT = Doubt(polar=0.3, log_odds=0.01)


class Blend(NamedTuple):
    """Each weighs the n-grams, the network and a constant."""

    short: Floats
    long: Floats
    network_alone: Floats
    ngrams_alone: Floats


class Evidence(NamedTuple):
    """What the two models make of many texts. Shares add up to a text's log-odds."""

    texts: Runs
    shares: Floats  # by token: the n-grams', then the network's
    lengths: Ids  # without repeated sentences
    is_read: Flags  # by the network
    polar: Floats  # of the most polar sentence


class Distilled:
    def __init__(self, stored: Arrays | None = None) -> None:
        stored = stored or load_arrays(DATA / "distilled.npz")
        words, foreign, shared = (unpack_words(stored[k]) for k in ("words", "foreign", "shared"))
        self.vocabulary = Vocabulary(words, foreign, shared)
        self.priors = stored["prior"]  # what the network makes of each word alone, from −100 to 100
        self.network = Network(stored)
        self.blend = Blend(*stored["blend"])
        self._ngrams = NgramModel(stored, self.vocabulary)

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [verdict.score for verdict in self.verdicts(documents)]

    def cues(self, document: Document) -> list[Cue]:
        return list(self.verdicts([document])[0].cues)

    def verdicts(self, documents: Sequence[Document]) -> list[Verdict]:
        worded = {n: d for n, d in enumerate(documents) if any(map(str.isalpha, d.words))}
        texts, shares, lengths, is_read, polar = self.evidence([*worded.values()])
        short, long, _, ngrams_alone = self.blend
        length = (np.log(lengths / SHORT) / np.log(LONG / SHORT)).clip(0, 1)[:, None]
        weights = np.where(is_read[:, None], short + length * (long - short), ngrams_alone).T
        blended = texts.spread(weights[0]) * shares[0] + texts.spread(weights[1]) * shares[1]
        scores = TEXT_DOUBT.scores(texts.sums(blended) + weights[2], polar)
        by_text = zip(worded.values(), texts.split(blended), strict=True)
        cues = strongest_cues([Shares(document, 0, values) for document, values in by_text])
        verdicts = [Verdict(0.0)] * len(documents)
        for n, score, marked in compress(zip(worded, scores, cues, strict=True), scores):
            verdicts[n] = Verdict(score, marked)
        return verdicts

    def evidence(self, documents: Sequence[Document], sure: float = SURE) -> Evidence:
        """A sentence counts once however often it is repeated.

        The network is the slow half, so it skips long texts that the n-grams are sure of.
        """
        by_text = [self.vocabulary.read(document) for document in documents]
        ids, texts = join(by_text)
        sentences = Runs([end - first for d in documents for first, end in d.sentences])
        is_new, groups = join(list(map(_is_new_sentence, documents, by_text)))
        is_new = is_new.astype(bool)
        shares, polar = np.zeros((2, len(ids))), np.ones(len(documents))

        counted = sentences.spread(is_new)
        distinct = Runs(groups.sums(sentences.lengths * is_new))
        shares[0, counted] = self._ngrams.shares(ids[counted], distinct)

        is_read = (distinct.lengths < LONG) | (np.abs(texts.sums(shares[0])) < sure)
        chosen = is_new & groups.spread(is_read)
        read = sentences.spread(chosen)
        shares[1, read], polar[is_read] = self._read(
            ids[read], Runs(sentences.lengths[chosen]), Runs(groups.sums(chosen)[is_read])
        )
        return Evidence(texts, shares, distinct.lengths, is_read, polar)

    def _read(self, ids: Ids, sentences: Runs, groups: Runs) -> tuple[Floats, Floats]:
        """Plot summary, and sentences that take no side, count for little in their text's group."""
        readings = self.network.read(ids, sentences)
        weights = readings.polar * (0.15 + readings.subjective)
        weights /= groups.spread(np.sqrt(groups.maxima(weights) * groups.sums(weights)))
        return sentences.spread(weights) * readings.shares, groups.maxima(readings.polar)


def _is_new_sentence(document: Document, ids: Ids) -> list[bool]:
    spelled, size = ids.tobytes(), ids.itemsize
    seen: dict[bytes, int] = {}
    return [
        seen.setdefault(spelled[size * first : size * end], first) == first
        for first, end in document.sentences
    ]

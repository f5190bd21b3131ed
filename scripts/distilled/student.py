"""The student network, which the product ships: its layers, and its export to ONNX."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import onnx
import torch
from distilled.opinions import opinion_logits
from distilled.teaching import HINTS
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, pad

from sitegen.methods.distilled.encoding import PIECES_PER_WORD, Encoding
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.arrays import save_arrays
from sitegen.support.languages import LANGUAGES
from sitegen.text.names import Role

WIDTH, HIDDEN, GATED, CONTEXT = 128, 128, 256, 192


class Answers(NamedTuple):
    """For a batch of texts. The product's `Reading` explains each, but here they are logits."""

    opinions: Tensor
    focus: Tensor
    sides: Tensor
    people: Tensor
    verdict: Tensor
    polar: Tensor
    states: Tensor  # by word


class WordsInContext(nn.Module):
    """Give each word a state that depends on the whole text.

    A recurrent layer takes most of the running time, so there is only one. The layers around it
    work on all words at once, which is many times cheaper for each weight.
    """

    def __init__(self) -> None:
        super().__init__()
        self.phrases = nn.Linear(3 * WIDTH, WIDTH)
        self.recurrent = nn.LSTM(2 * WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.gates = nn.Linear(2 * HIDDEN, 2 * GATED)
        self.mixed = nn.Linear(GATED, 2 * HIDDEN)

    def forward(self, vectors: Tensor) -> Tensor:
        phrases = self.phrases(_with_neighbours(vectors)).relu()
        states, _ = self.recurrent(torch.cat([vectors.to(phrases.dtype), phrases], dim=-1))
        gates, values = self.gates(2 * _thinned(states, self.training)).chunk(2, -1)
        return states + self.mixed(gates.relu() * values)


class Reader(nn.Module):
    """From the vectors of words to opinions and a verdict. Every answer is a sum over words."""

    def __init__(self) -> None:
        super().__init__()
        self.marks = nn.Embedding.from_pretrained(torch.zeros(2 * len(Role), WIDTH), freeze=False)
        self.languages = nn.Embedding.from_pretrained(
            torch.zeros(len(LANGUAGES), WIDTH), freeze=False
        )
        self.encoder = WordsInContext()
        self.heads = nn.Linear(2 * HIDDEN, 2 * len(ASPECTS) + 7)
        self.salience = nn.Linear(WIDTH, len(ASPECTS) + 1, bias=False)
        self.sentence = nn.Linear(2 * HIDDEN + 3 * len(ASPECTS), CONTEXT // 2)
        self.context = nn.Sequential(
            nn.Linear(2 * CONTEXT + 1, CONTEXT), nn.ReLU(), nn.Linear(CONTEXT, 3 * len(ASPECTS))
        )
        nn.init.zeros_(self.context[-1].weight)
        self.people = nn.Linear(3 * len(ASPECTS), 3)

    def forward(
        self, vectors: Tensor, is_word: Tensor, marks: Tensor, languages: Tensor, members: Tensor
    ) -> Answers:
        """`members` is texts × sentences × words, with ones where a word is in a sentence."""
        vectors = _thinned(vectors + self.marks(marks) + self.languages(languages), self.training)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            heads = self.heads(states := self.encoder(vectors)).float()
        count, real = len(ASPECTS), members.sum(1)[..., None]
        attention, opinion, people, rest = heads.split([count + 1, count, 3, 3], dim=-1)
        side, polar, in_text = rest.split(1, dim=-1)
        # Punctuation gets next to no attention, so that an answer is always put down to words.
        topic, salience = (attention + self.salience(vectors) + 6 * is_word - 6).split(count, -1)

        def shares(scores: Tensor) -> Tensor:
            weights = scores.clamp(-25, 25).exp()
            return weights * real / (members.transpose(1, 2) @ (members @ weights) + 1 - real)

        focus, deciding = shares(topic), shares(topic / 2 + salience)
        sides = deciding * side
        # A sentence takes both sides as far as its words on one aspect cancel out.
        net, gross = members @ sides, members @ sides.abs()
        pooled = torch.cat([members @ (focus * (opinion - 4)), net, gross - net.abs()], dim=-1)
        in_whole = (salience + in_text - 1e4 * (1 - real)).softmax(1)
        verdict = in_whole * side
        pooled = pooled + self._from_context(states.float(), members, pooled, verdict.sum(1))
        # The opinion of a person is read at their name, and heeds the opinions of its sentence.
        people = people + members.transpose(1, 2) @ self.people((pooled / 4).tanh())
        polar = (in_whole * polar).sum((1, 2))
        return Answers(opinion_logits(pooled), focus, sides, people, verdict[..., 0], polar, states)

    def _from_context(
        self, states: Tensor, members: Tensor, pooled: Tensor, verdict: Tensor
    ) -> Tensor:
        """What the neighbouring sentences and the whole review add to each sentence's answers."""
        lengths = members.sum(2, keepdim=True)
        present = lengths.clamp(max=1)
        summary = torch.cat([members @ states / lengths.clamp(min=1), pooled / 4], dim=-1)
        own = self.sentence(dropout(summary, 0.1, self.training)).tanh() * present
        mean = own.sum(1, keepdim=True) / present.sum(1, keepdim=True)
        whole = torch.cat([mean, verdict[:, None] / 4], dim=-1) * present
        return self.context(torch.cat([_with_neighbours(own), whole], dim=-1))


class Student(nn.Module):
    """A piece's vector is a projection of its fixed features, plus what it learns of its own."""

    def __init__(self, pieces: list[str], features: np.ndarray) -> None:
        super().__init__()
        self.features = torch.tensor(features)
        self.is_word = torch.tensor([[not p.isascii() or any(map(str.isalnum, p))] for p in pieces])
        self.project = nn.Linear(features.shape[1], WIDTH)
        own = torch.zeros(len(pieces), WIDTH)
        self.own = nn.Embedding.from_pretrained(own, freeze=False, sparse=True)
        self.reader = Reader()
        self.hints = nn.Linear(2 * HIDDEN, 2 * HINTS)  # of the two teachers; only for training

    def vectors(self, ids: Tensor) -> Tensor:
        own = self.own(ids) * dropout(torch.ones(len(ids), 1), 0.25, self.training)
        return (self.project(self.features[ids]) + own) * (ids > 0)[:, None]

    def forward(
        self, pieces: Tensor, marks: Tensor, languages: Tensor, sentences: Tensor
    ) -> Answers:
        distinct, where = pieces.unique(return_inverse=True)
        vectors = _joined(embedding(where, self.vectors(distinct)), pieces)
        members = (sentences[:, None] == torch.arange(int(sentences.max()) + 1)[:, None]).float()
        return self.reader(vectors, self.is_word[pieces[..., 0]].float(), marks, languages, members)


class Exported(nn.Module):
    """The student as the product runs it: on one text, with its vectors in a table of bytes."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        table = student.vectors(torch.arange(len(student.features))).detach()
        self.step = float(np.quantile(table.abs().numpy(), 0.99999)) / 127
        self.table = (table / self.step).round().clamp(-127, 127).to(torch.int8)
        self.is_word, self.reader = student.is_word.to(torch.int8), student.reader

    def forward(
        self, pieces: Tensor, marks: Tensor, languages: Tensor, sentences: Tensor
    ) -> tuple[Tensor, ...]:
        vectors = _joined(self.table[pieces].float() * self.step, pieces)
        members = (sentences == torch.arange(sentences[-1] + 1)[:, None]).float()
        inputs = vectors, self.is_word[pieces[:, 0]].float(), marks, languages, members
        logits, focus, sides, people, verdict, polar, _ = self.reader(
            *(one[None] for one in inputs)
        )
        return (
            logits[0].softmax(-1),
            focus[0],
            sides[0],
            people[0].softmax(-1),
            verdict[0],
            polar.sigmoid(),
        )


def _thinned(states: Tensor, training: bool) -> Tensor:
    """Dropout with one mask for a whole text, which is much cheaper to draw."""
    return states * dropout(torch.ones_like(states[:, :1]), 0.15) if training else states


def _with_neighbours(rows: Tensor) -> Tensor:
    """Join each row of a text, be it a word or a sentence, to the rows before and after it."""
    padded = pad(rows, (0, 0, 1, 1))
    return torch.cat([rows, padded[:, :-2], padded[:, 2:]], dim=-1)


def _joined(vectors: Tensor, pieces: Tensor) -> Tensor:
    """A word's vector, from those of its pieces."""
    return vectors.sum(-2) / (pieces > 0).float().sum(-1, keepdim=True).clamp(min=1).sqrt()


def export(student: Student, path: Path) -> None:
    """Write ONNX, with the encoder's weights as bytes: they run twice as fast."""
    sample = (
        torch.ones(5, PIECES_PER_WORD),
        torch.zeros(5),
        torch.zeros(5),
        torch.tensor([0, 0, 1, 1, 2]),
    )
    with TemporaryDirectory() as folder:
        torch.onnx.export(
            Exported(student.eval()).eval(),
            tuple(tensor.long() for tensor in sample),
            full := f"{folder}/network.onnx",
            input_names=list(Encoding._fields),
            dynamic_axes={name: {0: "words"} for name in Encoding._fields},
            dynamo=False,
        )
        # Seven bits, because processors without VNNI would overflow on eight.
        quantize_dynamic(
            full,
            path,
            ["LSTM", "MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_quantize=[n.name for n in onnx.load(full).graph.node if "/encoder/" in n.name],
        )


@torch.inference_mode()
def write_leanings(student: Student, path: Path) -> None:
    """Store the side that the student gives each piece alone, for choosing the words to mark."""
    sides = []
    for ids in torch.arange(len(student.features)).split(2048):
        pieces = pad(ids[:, None, None], (0, PIECES_PER_WORD - 1))
        answers = student.eval()(pieces, *[torch.zeros(len(ids), 1).long()] * 3)
        sides.append((answers.verdict[:, 0] / 4).tanh() * answers.polar.sigmoid())
    save_arrays(path, {"hundredths": (100 * torch.cat(sides)).round().to(torch.int8).numpy()})

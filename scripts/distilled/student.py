"""The student network: how it is built, trained and exported."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import torch
from distilled.lessons import Lesson
from distilled.opinions import opinion_logits
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, embedding, pad

from sitegen.methods.distilled.encoding import PIECES_PER_WORD, Encoder, Encoding
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.arrays import save_arrays
from sitegen.support.atomic import replacing
from sitegen.text.names import Role

WIDTH, HIDDEN, CONTEXT = 128, 128, 192
WORDS_PER_BATCH, BATCHES_PER_STEP = 2400, 2
RATES = 2.5e-3, 3e-3, 5e-3  # of the large matrices, the other weights, and the words
UNKNOWN = 1


class Example(NamedTuple):
    encoding: Encoding
    opinions: np.ndarray
    whole: tuple[float, float]  # positive, and polar
    weight: float


class Reader(nn.Module):
    """From the vectors of words to opinions and a verdict. Every answer is a sum over words."""

    def __init__(self) -> None:
        super().__init__()
        self.marks = nn.Embedding.from_pretrained(torch.zeros(2 * len(Role), WIDTH), freeze=False)
        self.first = nn.LSTM(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.second = nn.LSTM(2 * HIDDEN, HIDDEN, batch_first=True, bidirectional=True)
        self.heads = nn.Linear(2 * HIDDEN, 2 * len(ASPECTS) + 4)
        self.salience = nn.Linear(WIDTH, len(ASPECTS) + 1, bias=False)
        self.sentence = nn.Linear(2 * HIDDEN + 3 * len(ASPECTS), CONTEXT // 2)
        self.context = nn.Sequential(
            nn.Linear(2 * CONTEXT + 1, CONTEXT), nn.ReLU(), nn.Linear(CONTEXT, 3 * len(ASPECTS))
        )
        nn.init.zeros_(self.context[-1].weight)

    def forward(
        self, vectors: Tensor, is_word: Tensor, marks: Tensor, members: Tensor
    ) -> tuple[Tensor, ...]:
        """`members` is texts × sentences × words, with ones where a word is in a sentence."""
        vectors = self._thinned(vectors + self.marks(marks))
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            lower, _ = self.first(vectors)
            upper, _ = self.second(self._thinned(lower))
            heads = self.heads(states := lower + upper).float()
        count, real = len(ASPECTS), members.sum(1)[..., None]
        attention, opinion, rest = heads.split([count + 1, count, 3], dim=-1)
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
        return opinion_logits(pooled), focus, sides, verdict[..., 0], (in_whole * polar).sum((1, 2))

    def _thinned(self, states: Tensor) -> Tensor:
        """Dropout with one mask for a whole text, which is much cheaper to draw."""
        return states * dropout(torch.ones_like(states[:, :1]), 0.15) if self.training else states

    def _from_context(
        self, states: Tensor, members: Tensor, pooled: Tensor, verdict: Tensor
    ) -> Tensor:
        """What the neighbouring sentences and the whole review add to each sentence's answers."""
        lengths = members.sum(2, keepdim=True)
        present = lengths.clamp(max=1)
        summary = torch.cat([members @ states / lengths.clamp(min=1), pooled / 4], dim=-1)
        own = self.sentence(dropout(summary, 0.1, self.training)).tanh() * present
        padded = pad(own, (0, 0, 1, 1))
        mean = own.sum(1, keepdim=True) / present.sum(1, keepdim=True)
        whole = torch.cat([mean, verdict[:, None] / 4], dim=-1) * present
        return self.context(torch.cat([own, padded[:, :-2], padded[:, 2:], whole], dim=-1))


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

    def vectors(self, ids: Tensor) -> Tensor:
        own = self.own(ids) * dropout(torch.ones(len(ids), 1), 0.25, self.training)
        return (self.project(self.features[ids]) + own) * (ids > 0)[:, None]

    def forward(self, pieces: Tensor, marks: Tensor, sentences: Tensor) -> tuple[Tensor, ...]:
        distinct, where = pieces.unique(return_inverse=True)
        vectors = _joined(embedding(where, self.vectors(distinct)), pieces)
        members = (sentences[:, None] == torch.arange(int(sentences.max()) + 1)[:, None]).float()
        return self.reader(vectors, self.is_word[pieces[..., 0]].float(), marks, members)


class Exported(nn.Module):
    """The student as the product runs it: on one text, with its vectors in a table of bytes."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        table = student.vectors(torch.arange(len(student.features))).detach()
        self.step = float(table.abs().flatten().quantile(0.99999)) / 127
        self.table = (table / self.step).round().clamp(-127, 127).to(torch.int8)
        self.is_word, self.reader = student.is_word.to(torch.int8), student.reader

    def forward(self, pieces: Tensor, marks: Tensor, sentences: Tensor) -> tuple[Tensor, ...]:
        vectors = _joined(self.table[pieces].float() * self.step, pieces)
        members = (sentences == torch.arange(sentences[-1] + 1)[:, None]).float()
        inputs = vectors, self.is_word[pieces[:, 0]].float(), marks, members
        logits, focus, sides, verdict, polar = self.reader(*(one[None] for one in inputs))
        return logits[0].softmax(-1), focus[0], sides[0], verdict[0], polar.sigmoid()


def _joined(vectors: Tensor, pieces: Tensor) -> Tensor:
    """A word's vector, from those of its pieces."""
    return vectors.sum(-2) / (pieces > 0).float().sum(-1, keepdim=True).clamp(min=1).sqrt()


def examples(lessons: Sequence[Lesson], encoder: Encoder) -> list[Example]:
    return [
        Example(
            encoder.encode(document, sentences),
            np.zeros((len(sentences), len(ASPECTS), 4), np.float16)
            if opinions is None
            else opinions,
            (positive, polar),
            weight,
        )
        for document, sentences, positive, polar, opinions, weight in lessons
        if sentences and sentences[-1][1]
    ]


def train(
    student: Student,
    training: Sequence[Example],
    development: Sequence[Example],
    epochs: int,
    checkpoint: Path,
) -> None:
    """Learn from the examples, going on from the checkpoint if there is one."""
    dense = [weights for name, weights in student.named_parameters() if name != "own.weight"]
    large = student.project, student.reader.first, student.reader.second
    matrices = [weights for part in large for weights in part.parameters() if weights.ndim == 2]
    others = [weights for weights in dense if all(weights is not one for one in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.03, fused=True),
        torch.optim.SparseAdam(student.own.parameters(), eps=1e-6),
    ]
    done, parts = 0, [student, *optimisers]
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        student.train()
        batches = _batches(training, np.random.default_rng(epoch))
        for number in range(0, len(batches), BATCHES_PER_STEP):
            for batch in batches[number : number + BATCHES_PER_STEP]:
                _loss(student, batch).backward()
            nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
            progress = (epoch + number / len(batches)) / epochs
            for optimiser, rate in zip(optimisers, RATES, strict=True):
                optimiser.param_groups[0]["lr"] = rate * min(0.02 + 50 * progress, 1 - progress)
                optimiser.step()
                optimiser.zero_grad()
        with replacing(checkpoint) as partial:
            torch.save((epoch + 1, [part.state_dict() for part in parts]), partial)
        with torch.no_grad():
            batches = _batches(development, np.random.default_rng(0))
            loss = sum(_loss(student.eval(), batch) for batch in batches)
        print(f"Student: epoch {epoch + 1} of {epochs}, development loss {loss:.2f}", flush=True)


def _loss(student: Student, batch: list[Example]) -> Tensor:
    encodings, opinions, whole, weights = zip(*batch, strict=True)
    length = _rounded(max(len(encoding.marks) for encoding in encodings))
    pieces, marks, sentences = (
        _padded(arrays, length, filler)
        for arrays, filler in zip(zip(*encodings, strict=True), (0, 0, -1), strict=True)
    )
    if student.training:  # Unknown words, and films without credits, must be nothing new.
        unknown = torch.tensor([UNKNOWN] + [0] * (PIECES_PER_WORD - 1))
        pieces[(torch.rand(marks.shape) < 0.03) & (sentences >= 0)] = unknown
        marks = torch.where(torch.rand(len(batch), 1) < 0.2, marks % 2, marks)
    logits, _, _, verdict, polar = student(pieces, marks, sentences)
    targets = torch.tensor(whole, dtype=torch.float32)
    answers = torch.stack([verdict.sum(1), polar], dim=1)
    losses = binary_cross_entropy_with_logits(answers, targets.nan_to_num(), reduction="none")
    of_whole = (
        (losses * targets.isfinite()) @ torch.tensor([1, 0.3]) @ torch.tensor(weights).float()
    )
    return (of_whole - (_padded(opinions, logits.shape[1]) * logits.log_softmax(-1)).sum()) / 200


def _batches(examples: Sequence[Example], rng: np.random.Generator) -> list[list[Example]]:
    """Shuffled batches of like length, so that little is padding."""
    by_length: dict[int, list[Example]] = defaultdict(list)
    for index in rng.permutation(len(examples)):
        by_length[_rounded(len(examples[index].encoding.marks))].append(examples[index])
    batches = []
    for length, alike in by_length.items():
        size = max(8, min(WORDS_PER_BATCH // length, 256))
        batches += [alike[start : start + size] for start in range(0, len(alike), size)]
    return [batches[index] for index in rng.permutation(len(batches))]


def _rounded(length: int) -> int:
    """Round up by at most an eighth, since torch takes long to prepare an LSTM for a new shape."""
    step = 1 << max(length.bit_length() - 4, 0)
    return -(-length // step) * step


def _padded(arrays: Sequence[np.ndarray], length: int, filler: int = 0) -> Tensor:
    rows = np.full((len(arrays), length, *arrays[0].shape[1:]), filler, arrays[0].dtype)
    for row, array in zip(rows, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(rows)


def export(student: Student, path: Path) -> None:
    """Write ONNX, with the recurrent weights as bytes: they run twice as fast."""
    sample = torch.ones(5, PIECES_PER_WORD), torch.zeros(5), torch.tensor([0, 0, 1, 1, 2])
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
            full, path, ["LSTM"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )


@torch.inference_mode()
def write_leanings(student: Student, path: Path) -> None:
    """Store the side that the student gives each piece alone, for choosing the words to mark."""
    sides = []
    for ids in torch.arange(len(student.features)).split(2048):
        pieces = pad(ids[:, None, None], (0, PIECES_PER_WORD - 1))
        *_, verdict, polar = student.eval()(pieces, *[torch.zeros(len(ids), 1).long()] * 2)
        sides.append((verdict[:, 0] / 4).tanh() * polar.sigmoid())
    save_arrays(path, {"hundredths": (100 * torch.cat(sides)).round().to(torch.int8).numpy()})

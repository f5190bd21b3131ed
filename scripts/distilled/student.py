"""Train the clause network, and store it as the whole numbers that sitegen reads."""

import numpy as np
import torch
from distilled.lessons import Lesson
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from sitegen.methods.distilled.network import HEADS, LARGEST_WEIGHT
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.methods.swn import lexicon
from sitegen.support.arrays import Arrays

PRETRAINED, WIDTH, HIDDEN = 192, 64, 64
EPOCHS, TOKENS_PER_STEP = 5, 2500
HEAD_WEIGHTS = torch.tensor([1.0, 0.4, 0.5])


class Student(nn.Module):
    """A word's vector is a projection of its fixed features, plus what it learns of its own."""

    def __init__(self, features: torch.Tensor, is_word: torch.Tensor) -> None:
        super().__init__()
        self.features, self.is_word = features, is_word
        self.project = nn.Linear(features.shape[1], WIDTH)
        self.own = nn.Embedding.from_pretrained(
            torch.zeros(len(features), WIDTH), freeze=False, sparse=True
        )
        self.gru = nn.GRU(WIDTH, HIDDEN, batch_first=True, bidirectional=True)
        self.values = nn.Linear(2 * HIDDEN, HEADS)
        self.attention = nn.Linear(2 * HIDDEN, HEADS, bias=False)
        self.salience = nn.Linear(WIDTH, HEADS, bias=False)

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        distinct, where = ids.unique(return_inverse=True)
        own = self.own(distinct) * dropout(torch.ones(len(distinct), 1), 0.25, self.training)
        return nn.functional.embedding(where, self.project(self.features[distinct]) + own)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        vectors = dropout(self.embed(ids), 0.15, self.training)
        states, _ = self.gru(vectors)
        # Punctuation gets next to no attention, so that a verdict is always put down to words.
        attention = self.attention(states) + self.salience(vectors) + self.muting()[ids]
        return (attention.softmax(1) * self.values(states)).sum(1)

    def muting(self) -> torch.Tensor:
        return torch.where(self.is_word, 0.0, -8.0)[:, None]


def word_features(words: list[str], vectors: np.ndarray) -> torch.Tensor:
    """The pretrained vectors' main components, and the word's three SentiWordNet scores."""
    centred = vectors - vectors.mean(0)
    spread, axes = np.linalg.eigh(np.cov(centred.T))
    components = centred @ axes[:, -PRETRAINED:] / spread[-PRETRAINED:] ** 0.25
    scores = np.array([[lexicon()[pos].get(word, 0) for pos in "arv"] for word in words])
    features = np.hstack([components / components.std(), 4 * scores])
    features[0] = 0
    return torch.tensor(features, dtype=torch.float32)


def train(vocabulary: Vocabulary, features: torch.Tensor, lessons: list[Lesson], report) -> Student:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    is_word = torch.tensor([word == "" or word[-1].isalnum() for word in vocabulary.words])
    student = Student(features, is_word)
    dense = [weights for name, weights in student.named_parameters() if name != "own.weight"]
    optimisers = [torch.optim.AdamW(dense), torch.optim.SparseAdam(student.own.parameters())]
    for epoch in range(EPOCHS):
        student.train()
        batches = _batches(vocabulary, lessons, rng)
        for step, (ids, targets) in enumerate(batches):
            remaining = 1 - (epoch + step / len(batches)) / EPOCHS
            ids = ids * (torch.rand(ids.shape) > 0.02)  # so that unknown words are nothing new
            losses = binary_cross_entropy_with_logits(
                student(ids), targets.nan_to_num(), reduction="none"
            )
            (losses * HEAD_WEIGHTS * targets.isfinite()).sum().div(200).backward()
            nn.utils.clip_grad_norm_(dense, 1.0)
            for optimiser, rate in zip(optimisers, (4e-3, 8e-3), strict=True):
                optimiser.param_groups[0]["lr"] = rate * remaining
                optimiser.step()
                optimiser.zero_grad()
        report(epoch, student.eval())
    return student


def _batches(vocabulary: Vocabulary, lessons: list[Lesson], rng: np.random.Generator) -> list:
    """Shuffled batches of one length each, which need no padding."""
    by_length: dict[int, list] = {}
    for index in rng.permutation(len(lessons)):
        words, *targets = lessons[index]
        # A clause comes without its full stop, and half the lessons should too.
        words = words[:-1] if words[-1] == "." and len(words) > 1 and rng.random() < 0.5 else words
        by_length.setdefault(len(words), []).append((vocabulary.ids(words), targets))
    batches = []
    for length, rows in by_length.items():
        size = min(TOKENS_PER_STEP // length, 400)
        for start in range(0, len(rows), size):
            ids, targets = zip(*rows[start : start + size], strict=True)
            batches.append((torch.tensor(np.array(ids)).long(), torch.tensor(targets).float()))
    return [batches[index] for index in rng.permutation(len(batches))]


@torch.no_grad()
def export(student: Student) -> Arrays:
    every_word = torch.arange(len(student.features))
    vectors = student.embed(every_word)
    step = vectors.abs().flatten().quantile(0.9999) / 63
    gru, readout = student.gru, torch.cat([student.values.weight, student.attention.weight])
    alone = student(every_word[:, None])
    arrays = {
        "vectors": (vectors / step).round().clamp(-127, 127).to(torch.int8),
        "salience": (student.salience(vectors) + student.muting()).half(),
        "value_bias": student.values.bias,
        "prior": (100 * (alone[:, 0] / 2).tanh() * alone[:, 1].sigmoid()).round().to(torch.int8),
    }
    for side, suffix, half in (("forward", "", 0), ("backward", "_reverse", 1)):
        matrices = {
            "input": getattr(gru, f"weight_ih_l0{suffix}") * step,
            "state": getattr(gru, f"weight_hh_l0{suffix}") / 127,
            "output": readout.chunk(2, dim=1)[half] / 127,
        }
        for name, matrix in matrices.items():
            scale = matrix.abs().max() / LARGEST_WEIGHT
            arrays[f"{side}_{name}"] = (matrix.T / scale).round().to(torch.int16)
            arrays[f"{side}_{name}_scale"] = scale
        arrays[f"{side}_input_bias"] = getattr(gru, f"bias_ih_l0{suffix}")
        arrays[f"{side}_state_bias"] = getattr(gru, f"bias_hh_l0{suffix}")
    return {name: tensor.detach().numpy() for name, tensor in arrays.items()}

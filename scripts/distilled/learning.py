"""Train the student on its lessons."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from distilled.lessons import Lesson
from distilled.student import Student
from distilled.teaching import HINTS
from distilled.translation import TARGETS, Dictionaries
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sitegen.methods.distilled.encoding import PIECES_PER_WORD, UNKNOWN, Encoder, Encoding
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.atomic import replacing
from sitegen.support.languages import LANGUAGES

WORDS_PER_BATCH, BATCHES_PER_STEP = 2400, 3
RATES = 2.5e-3, 3e-3, 5e-3  # of the large matrices, the other weights, and the words
PEOPLE_WEIGHT = 0.6
# The teachers' hints speed up early learning, so their weight falls from the first to the last.
HINT_WEIGHTS = 0.12, 0.02


class Example(NamedTuple):
    """A lesson as arrays. A row of zeros stands for an answer that is not known."""

    encoding: Encoding
    opinions: np.ndarray
    people: np.ndarray
    hints: np.ndarray
    whole: tuple[float, float]  # positive, and polar
    weight: float


def examples(lessons: Iterable[Lesson], encoder: Encoder) -> list[Example]:
    return [_example(one, encoder) for one in lessons if one.sentences and one.sentences[-1][1]]


def _example(lesson: Lesson, encoder: Encoder) -> Example:
    tokens = np.concatenate([np.arange(*sentence) for sentence in lesson.sentences])
    no_opinions = np.zeros((len(lesson.sentences), len(ASPECTS), 4), np.float16)
    return Example(
        encoder.encode(lesson.document, lesson.sentences),
        no_opinions if lesson.opinions is None else lesson.opinions,
        np.zeros((0, 3), np.float16) if lesson.people is None else lesson.people[tokens],
        np.zeros((0, HINTS), np.float16) if lesson.hints is None else lesson.hints[tokens],
        (lesson.positive, lesson.polar),
        lesson.weight,
    )


def train(
    student: Student,
    training: Sequence[Example],
    development: Sequence[Example],
    dictionaries: Dictionaries,
    epochs: int,
    checkpoint: Path,
) -> None:
    """Learn from the examples, resuming from the checkpoint if there is one."""
    dense = [weights for name, weights in student.named_parameters() if name != "own.weight"]
    large = student.project, student.reader.encoder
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
        rng = np.random.default_rng(epoch)
        batches = _batches(training, rng)
        for number in range(0, len(batches), BATCHES_PER_STEP):
            progress = (epoch + number / len(batches)) / epochs
            for batch in batches[number : number + BATCHES_PER_STEP]:
                varied = [_translated(example, dictionaries, rng) for example in batch]
                _loss(student, varied, np.interp(progress, (0, 1), HINT_WEIGHTS)).backward()
            nn.utils.clip_grad_norm_(dense, 1.0, foreach=True)
            share = min(0.02 + 50 * progress, 1 - progress)
            for optimiser, rate in zip(optimisers, RATES, strict=True):
                optimiser.param_groups[0]["lr"] = rate * share
                optimiser.step()
                optimiser.zero_grad()
        with replacing(checkpoint) as partial:
            torch.save((epoch + 1, [part.state_dict() for part in parts]), partial)
        with torch.no_grad():
            batches = _batches(development, np.random.default_rng(0))
            loss = sum(_loss(student.eval(), batch, 0.0) for batch in batches)
        print(f"Student: epoch {epoch + 1} of {epochs}, development loss {loss:.2f}", flush=True)


def _translated(example: Example, dictionaries: Dictionaries, rng: np.random.Generator) -> Example:
    """Now and then, put an example into another language word for word."""
    encoding, draw = example.encoding, rng.random()
    source = int(encoding.languages[0])
    for language, share in TARGETS.get(LANGUAGES[source], {}).items():
        if (draw := draw - share) < 0:
            target = LANGUAGES.index(language)
            pieces = encoding.pieces.copy()
            whole_words = pieces[:, 1] == 0
            pieces[whole_words, 0] = dictionaries[source, target][pieces[whole_words, 0]]
            languages = np.full_like(encoding.languages, target)
            return example._replace(encoding=encoding._replace(pieces=pieces, languages=languages))
    return example


def _loss(student: Student, batch: list[Example], hint_weight: float) -> Tensor:
    encodings, opinions, people, hints, whole, weights = zip(*batch, strict=True)
    length = _rounded(max(len(encoding.marks) for encoding in encodings))
    pieces, marks, languages, sentences = (
        _padded(arrays, length, filler)
        for arrays, filler in zip(zip(*encodings, strict=True), (0, 0, 0, -1), strict=True)
    )
    if student.training:  # Practise on unknown words, and on films without credits.
        unknown = torch.tensor([UNKNOWN] + [0] * (PIECES_PER_WORD - 1))
        pieces[(torch.rand(marks.shape) < 0.03) & (sentences >= 0)] = unknown
        marks = torch.where(torch.rand(len(batch), 1) < 0.2, marks % 2, marks)
    answers = student(pieces, marks, languages, sentences)

    targets = torch.tensor(whole, dtype=torch.float32)
    guesses = torch.stack([answers.verdict.sum(1), answers.polar], dim=1)
    losses = binary_cross_entropy_with_logits(guesses, targets.nan_to_num(), reduction="none")
    of_whole = (
        (losses * targets.isfinite()) @ torch.tensor([1, 0.3]) @ torch.tensor(weights).float()
    )
    of_opinions = _cross_entropy(answers.opinions, opinions)
    of_people = _cross_entropy(answers.people, people)
    hinted = _padded(hints, length).float()
    with torch.autocast("cpu", torch.bfloat16):
        english, other = student.hints(answers.states).chunk(2, -1)
    predicted = torch.where(languages[..., None] == 0, english, other)
    of_hints = ((predicted.float() - hinted).square().mean(-1) * (hinted[..., 0] != 0)).sum()
    return (of_whole + of_opinions + PEOPLE_WEIGHT * of_people + hint_weight * of_hints) / 200


def _cross_entropy(logits: Tensor, probabilities: Sequence[np.ndarray]) -> Tensor:
    return -(_padded(probabilities, logits.shape[1]) * logits.log_softmax(-1)).sum()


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

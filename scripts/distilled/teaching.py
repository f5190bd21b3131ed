"""Have a teacher read reviews, and store its answers in shards that outlast an interruption."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from distilled.corpus import annotated, sample, shuffled
from distilled.quantising import quantise
from distilled.runs import in_batches, make_runs
from distilled.teacher import Teacher

from sitegen.datasets.opinions import LabelledReview, SentenceLabels
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.arrays import Arrays, load_arrays, save_arrays
from sitegen.support.atomic import replacing
from sitegen.support.languages import ENGLISH
from sitegen.text.language import detect_language

REVIEWS_PER_SHARD = 1000
LONGEST_UNLABELLED = 2000  # characters; a longer review is mostly plot, and teaches less
# Characters of each plentiful kind of unlabelled text. All the rest is taught.
QUOTAS = {"en imdb": 7_000_000, "en letterboxd": 3_000_000, "en metacritic": 1_300_000}
HINTS = 32  # the main components of the teacher's last layer, which the student learns to predict


class Taught(NamedTuple):
    """The teacher's answers for one review."""

    review: LabelledReview
    log_odds: float
    opinions: np.ndarray  # logits by sentence, aspect and class
    places: np.ndarray  # the offset of the last character of each of the teacher's pieces
    people: np.ndarray  # logits by piece and class
    hints: np.ndarray  # by piece


def worth_teaching(unlabelled: list[LabelledReview]) -> list[LabelledReview]:
    """Choose English reviews. In other languages the teacher is little better than its student."""
    english = (
        review._replace(language=ENGLISH)
        for review in shuffled(unlabelled)
        if len(review.text) <= LONGEST_UNLABELLED
        and (review.language or detect_language(review.text)) == ENGLISH
    )
    return sample(english, QUOTAS)


def teach(
    tuned: Callable[[], Teacher], reviews: list[LabelledReview], folder: Path
) -> list[Taught]:
    """Return a teacher's answers. `tuned` is called only if the folder lacks some of them."""
    folder.mkdir(exist_ok=True)
    shards = {
        folder / f"taught-{first}.npz": reviews[first : first + REVIEWS_PER_SHARD]
        for first in range(0, len(reviews), REVIEWS_PER_SHARD)
    }
    if not all(file.exists() for file in shards):
        write_answers(tuned(), shards, reviews[:8000:40])
    return [one for file, shard in shards.items() for one in read_answers(shard, file)]


@torch.inference_mode()
def hint_axes(teacher: Teacher, reviews: Sequence[LabelledReview]) -> torch.nn.Linear:
    """Find the main components of the teacher's last layer, scaled to a variance of about 1."""
    batches = in_batches(make_runs(reviews, teacher.tokenizer))
    states = torch.cat([teacher(b).states[:, : len(b[0].ids)].flatten(0, 1) for b in batches])
    variances, axes = torch.linalg.eigh(states.T.cov())
    scales = (variances[-HINTS:] * variances[-HINTS:].mean()) ** 0.25
    projection = torch.nn.Linear(states.shape[1], HINTS)
    projection.weight.copy_((axes[:, -HINTS:] / scales).T)
    projection.bias.copy_(-projection.weight @ states.mean(0))
    return projection


def write_answers(
    teacher: Teacher, shards: dict[Path, list[LabelledReview]], typical: list[LabelledReview]
) -> None:
    """Label each shard whose file is missing. The `typical` reviews set the teacher's scales."""
    typical = _with_sentences(typical)
    quantise(teacher.encoder.encoder, lambda: hint_axes(teacher, typical[::4]))
    axes = hint_axes(teacher, typical)
    for file, shard in shards.items():
        if not file.exists():
            with replacing(file) as partial:
                save_arrays(partial, answers_for(teacher, axes, _with_sentences(shard)))
            print(f"Teacher: wrote {file.name}", flush=True)


def read_answers(shard: list[LabelledReview], file: Path) -> Iterator[Taught]:
    reviews, stored = _with_sentences(shard), load_arrays(file)
    sentences = np.cumsum([len(review.sentences) for review in reviews])
    if len(reviews) != len(stored["log_odds"]) or sentences[-1] != len(stored["opinions"]):
        raise ValueError(f"{file} holds the answers for other sentences. Delete it.")
    pieces = stored["piece_counts"].cumsum()[:-1]
    by_piece = (np.split(stored[name], pieces) for name in ("places", "people", "hints"))
    opinions = np.split(stored["opinions"], sentences[:-1])
    return map(Taught, reviews, stored["log_odds"], opinions, *by_piece)


@torch.inference_mode()
def answers_for(
    teacher: Teacher, axes: torch.nn.Linear, reviews: Sequence[LabelledReview]
) -> Arrays:
    firsts = np.cumsum([0, *(len(review.sentences) for review in reviews)])
    opinions = np.zeros((firsts[-1], len(ASPECTS), 4), np.float16)
    verdicts: list[list[float]] = [[] for _ in reviews]
    by_piece = {}
    for batch in in_batches(make_runs(reviews, teacher.tokenizer)):
        answers = teacher(batch)
        rows = [firsts[run.review] + number for run in batch for number in run.sentences]
        opinions[rows] = answers.opinions.numpy()
        people, hints = answers.people.half().numpy(), axes(answers.states).half().numpy()
        for row, run in enumerate(batch):
            verdicts[run.review].append(float(answers.verdicts[row]))
            inner = slice(1, len(run.ids) - 1)
            owners, places = np.full(len(run.ids), run.review), np.array(run.places, np.int32)
            columns = owners, places, people[row], hints[row]
            by_piece[run.review, run.sentences.start] = [column[inner] for column in columns]
    in_order = (by_piece[key] for key in sorted(by_piece))
    owners, places, people, hints = map(np.concatenate, zip(*in_order, strict=True))
    return {
        "log_odds": np.array(list(map(np.mean, verdicts))),
        "opinions": opinions,
        "piece_counts": np.bincount(owners, minlength=len(reviews)),
        "places": places,
        "people": people,
        "hints": hints,
    }


def _with_sentences(reviews: list[LabelledReview]) -> list[LabelledReview]:
    """Split the reviews into sentences, unless their labels have done so."""
    if all(review.sentences for review in reviews):
        return reviews
    return [
        review._replace(sentences=tuple(SentenceLabels(*d.span(*s), ()) for s in d.sentences))
        for review, d in zip(reviews, annotated(reviews), strict=True)
        if d.sentences
    ]

"""The teacher: RoBERTa tuned on the labels, which then labels more text for the student."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from distilled.opinions import opinion_classes, opinion_logits
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from sitegen.datasets.opinions import LabelledReview
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.atomic import replacing
from sitegen.text.masking import mask_non_evidence
from sitegen.text.names import Role, find_names

ENCODER = "FacebookAI/roberta-base"
FROZEN_LAYERS = 3
LONGEST_RUN = 320  # pieces
PIECES_PER_BATCH = 800
BATCHES_PER_STEP = 2
ENCODER_RATE, HEAD_RATE = 7e-5, 1e-3
VERDICT_WEIGHT = 0.5
STEPS_PER_CHECKPOINT = 100


class Run(NamedTuple):
    """Consecutive sentences of one review, as word pieces."""

    review: int
    sentences: range
    ids: list[int]
    roles: list[int]
    owners: list[int]  # each piece's sentence within the run, or -1


class SentencePooling(nn.Module):
    """For each sentence and aspect: is there an opinion, on which side, and is it on both?

    Each aspect attends to its own words. The side is read with weights that all aspects share, so
    a rare aspect learns it from the common ones.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, len(ASPECTS))
        self.opinion = nn.Linear(width, len(ASPECTS))
        self.side = nn.Linear(width, 2)
        nn.init.constant_(self.opinion.bias, -4.0)

    def forward(self, states: torch.Tensor, members: torch.Tensor) -> torch.Tensor:
        """`members` is texts × sentences × pieces."""
        weights = self.attention(states).clamp(-20, 20).exp()
        totals = members.transpose(1, 2) @ (members @ weights)
        shares = weights / (totals + 1e-12) * members.sum(1)[..., None]
        side, both = self.side(states).split(1, dim=-1)
        values = torch.cat([shares * self.opinion(states), shares * side, shares * both], dim=-1)
        return members @ values


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        # One pass over the data does not overfit, so dropout would only cost time.
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False).bfloat16()
        width = self.encoder.config.hidden_size
        self.roles = nn.Embedding.from_pretrained(torch.zeros(len(Role), width), freeze=False)
        self.pooling = SentencePooling(width)
        self.verdict = nn.Linear(width, 1)

    def forward(self, runs: Sequence[Run]) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of each sentence's opinions, and the log-odds that each run is positive."""
        ids = _padded([run.ids for run in runs], self.tokenizer.pad_token_id)
        roles, owners = _padded([r.roles for r in runs], 0), _padded([r.owners for r in runs], -1)
        real = ids != self.tokenizer.pad_token_id
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder.embeddings(input_ids=ids).bfloat16()
            mask = torch.where(real, 0.0, -1e4)[:, None, None].bfloat16()
            for number, layer in enumerate(self.encoder.encoder.layer):
                if number == FROZEN_LAYERS:
                    states = states + (self.roles(roles) * (roles > 0)[..., None]).bfloat16()
                states = layer(states, mask)
        states = states.float()
        counts = torch.tensor([len(run.sentences) for run in runs])
        members = (owners[:, None] == torch.arange(int(counts.max()))[:, None]).float()
        pooled = self.pooling(states, members)
        mean = (states * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        present = torch.arange(members.shape[1]) < counts[:, None]
        return opinion_logits(pooled[present]), self.verdict(mean)[:, 0]

    def runs(self, reviews: Sequence[LabelledReview]) -> list[Run]:
        return [run for n, review in enumerate(reviews) for run in self._runs(n, review)]

    def _runs(self, number: int, review: LabelledReview) -> Iterator[Run]:
        text, pieces = mask_non_evidence(review.text), []
        for start, end, _ in review.sentences:
            sentence = " " + " ".join(text[start:end].split())
            encoded = self.tokenizer.backend_tokenizer.encode(sentence, add_special_tokens=False)
            roles = np.zeros(len(sentence) + 1, int)
            for name in find_names(sentence, review.credits):
                roles[name.start : name.end] = name.role
            pairs = zip(encoded.ids, encoded.offsets, strict=True)
            pieces.append([(piece, roles[stop - 1]) for piece, (_, stop) in pairs][:200])
        # Runs of even length leave no last sentence without its context.
        ends = np.cumsum([len(sentence) for sentence in pieces])
        parts = (ends - 1) * (ends[-1] // LONGEST_RUN + 1) // ends[-1]
        for part in np.unique(parts):
            chosen = np.flatnonzero(parts == part).tolist()
            rows = [(*pair, n - chosen[0]) for n in chosen for pair in pieces[n]][:510]
            rows = [
                (self.tokenizer.cls_token_id, 0, -1),
                *rows,
                (self.tokenizer.sep_token_id, 0, -1),
            ]
            yield Run(number, range(chosen[0], chosen[-1] + 1), *map(list, zip(*rows, strict=True)))


def train(reviews: Sequence[LabelledReview], checkpoint: Path) -> Teacher:
    """One pass over the reviews, which goes on from the checkpoint if there is one."""
    torch.manual_seed(0)
    teacher = Teacher()
    tuned = [weights for weights in teacher.encoder.parameters() if weights.requires_grad]
    heads = [w for name, w in teacher.named_parameters() if not name.startswith("encoder.")]
    optimiser = torch.optim.AdamW(
        [{"params": tuned}, {"params": heads}], betas=(0.9, 0.98), fused=True
    )
    batches = _batches(teacher.runs(reviews), PIECES_PER_BATCH)
    random.Random(0).shuffle(batches)
    steps, done = len(batches) // BATCHES_PER_STEP, 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        teacher.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    losses = []
    for step in range(done + 1, steps + 1):
        for batch in batches[(step - 1) * BATCHES_PER_STEP : step * BATCHES_PER_STEP]:
            loss = _loss(teacher, batch, reviews)
            loss.backward()
            losses.append(loss.item())
        nn.utils.clip_grad_norm_([*tuned, *heads], 1.0, foreach=True)
        for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * min(step / 50, (steps + 1 - step) / (steps - 50))
        optimiser.step()
        optimiser.zero_grad()
        if step % 20 == 0:
            print(f"Teacher: step {step} of {steps}, loss {np.mean(losses[-40:]):.3f}", flush=True)
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            with replacing(checkpoint) as partial:
                torch.save((step, teacher.state_dict(), optimiser.state_dict()), partial)
    teacher.encoder.encoder.bfloat16()
    return teacher.eval()


def _loss(teacher: Teacher, batch: list[Run], reviews: Sequence[LabelledReview]) -> torch.Tensor:
    opinions, verdicts = teacher(batch)
    classes = [opinion_classes(reviews[r.review].sentences[n]) for r in batch for n in r.sentences]
    loss = cross_entropy(opinions.flatten(0, 1), torch.tensor(classes).flatten(), reduction="sum")
    sides = torch.tensor([reviews[run.review].positive or False for run in batch]).float()
    rated = torch.tensor([reviews[run.review].positive is not None for run in batch])
    verdict_loss = binary_cross_entropy_with_logits(verdicts[rated], sides[rated], reduction="sum")
    return (loss + VERDICT_WEIGHT * verdict_loss) / 40


@torch.inference_mode()
def label(teacher: Teacher, reviews: Sequence[LabelledReview]) -> tuple[np.ndarray, np.ndarray]:
    """The opinion logits of every sentence in order, and each review's log-odds of positive."""
    firsts = np.cumsum([0, *(len(review.sentences) for review in reviews)])
    opinions = np.zeros((firsts[-1], len(ASPECTS), 4), np.float16)
    verdicts: list[list[float]] = [[] for _ in reviews]
    for batch in _batches(teacher.runs(reviews), PIECES_PER_BATCH):
        logits, odds = teacher(batch)
        opinions[[firsts[run.review] + n for run in batch for n in run.sentences]] = logits.numpy()
        for run, value in zip(batch, odds.tolist(), strict=True):
            verdicts[run.review].append(value)
    return opinions, np.array(list(map(np.mean, verdicts)))


def _batches(runs: list[Run], pieces: int) -> list[list[Run]]:
    """Runs of like length go together, so that little is padding."""
    batches: list[list[Run]] = [[]]
    for run in sorted(runs, key=lambda run: (len(run.ids), hash(tuple(run.ids)))):
        if (len(batches[-1]) + 0.5) * len(run.ids) > pieces:
            batches.append([])
        batches[-1].append(run)
    return batches


def _padded(rows: list[list[int]], filler: int) -> torch.Tensor:
    return pad_sequence(list(map(torch.tensor, rows)), batch_first=True, padding_value=filler)

"""A teacher: a transformer tuned on the labels, which then reads more text for the student."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from distilled.bases import Base
from distilled.corpus import PeopleLabels
from distilled.opinions import opinion_classes, opinion_logits, person_classes
from distilled.runs import PADDING, Run, in_batches, make_runs
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from sitegen.datasets.opinions import LabelledReview
from sitegen.methods.distilled.network import ASPECTS
from sitegen.support.atomic import replacing
from sitegen.text.names import Role

# Of the model's twelve layers, the lowest are not tuned and the top two are not used. On a
# processor, the time that this saves is better spent on more text.
LAYERS, FROZEN_LAYERS = 10, 3
BATCHES_PER_STEP = 2
ENCODER_RATE, HEAD_RATE = 8e-5, 1e-3
WARM_UP = 50  # steps
VERDICT_WEIGHT, PEOPLE_WEIGHT = 0.5, 0.5
STEPS_PER_CHECKPOINT = 200


class Answers(NamedTuple):
    opinions: Tensor  # logits by sentence of the batch, aspect and class
    verdicts: Tensor  # for each run, the log-odds that its review is positive
    people: Tensor  # logits by run, piece and class: the opinion of the person whom it names
    states: Tensor  # the last layer, by run and piece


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

    def forward(self, states: Tensor, members: Tensor) -> Tensor:
        """`members` is texts × sentences × pieces."""
        weights = self.attention(states).clamp(-20, 20).exp()
        totals = members.transpose(1, 2) @ (members @ weights)
        shares = weights / (totals + 1e-12) * members.sum(1)[..., None]
        side, both = self.side(states).split(1, dim=-1)
        values = torch.cat([shares * self.opinion(states), shares * side, shares * both], dim=-1)
        return members @ values


class Teacher(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.tokenizer = base.tokenizer()
        # One pass over the data does not overfit, so dropout would only cost time.
        self.encoder = base.model(
            num_hidden_layers=LAYERS,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False).bfloat16()
        width = self.encoder.config.hidden_size
        self.roles = nn.Embedding.from_pretrained(torch.zeros(len(Role), width), freeze=False)
        # A few dimensions of the inner layers are always huge, and would drown the others.
        self.scaled = nn.Sequential(nn.Hardtanh(-3, 3), nn.LayerNorm(width))
        self.pooling = SentencePooling(width)
        self.verdict, self.people = nn.Linear(width, 1), nn.Linear(width, 3)

    def states(self, ids: Tensor, roles: Tensor) -> Tensor:
        """The last layer, by text and piece."""
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder.embeddings(input_ids=ids).bfloat16()
            mask = torch.where(ids != PADDING, 0.0, -1e4)[:, None, None].bfloat16()
            for number, layer in enumerate(self.encoder.encoder.layer):
                if number == FROZEN_LAYERS:
                    states = states + (self.roles(roles) * (roles > 0)[..., None]).bfloat16()
                states = layer(states, mask)
        return self.scaled(states.float())

    def forward(self, runs: Sequence[Run]) -> Answers:
        ids = _padded([run.ids for run in runs], PADDING)
        roles, owners = _padded([r.roles for r in runs], 0), _padded([r.owners for r in runs], -1)
        real, states = ids != PADDING, self.states(ids, roles)
        counts = torch.tensor([len(run.sentences) for run in runs])
        members = (owners[:, None] == torch.arange(int(counts.max()))[:, None]).float()
        pooled = self.pooling(states, members)
        mean = (states * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        present = torch.arange(members.shape[1]) < counts[:, None]
        opinions = opinion_logits(pooled[present])
        return Answers(opinions, self.verdict(mean)[:, 0], self.people(states), states)


def train(
    base: Base, reviews: Sequence[LabelledReview], on_people: PeopleLabels, checkpoint: Path
) -> Teacher:
    """Make one pass over the labelled reviews, resuming from the checkpoint."""
    torch.manual_seed(0)
    teacher = Teacher(base)
    tuned = {name: weights for name, weights in teacher.named_parameters() if weights.requires_grad}
    encoder = [weights for name, weights in tuned.items() if name.startswith("encoder.")]
    heads = [weights for name, weights in tuned.items() if not name.startswith("encoder.")]
    optimiser = torch.optim.AdamW(
        [{"params": encoder}, {"params": heads}], betas=(0.9, 0.98), fused=True
    )
    people = [person_classes(r, on_people.get(r.text, ())) for r in reviews]
    batches = in_batches(make_runs(reviews, teacher.tokenizer))
    random.Random(0).shuffle(batches)
    steps, done = len(batches) // BATCHES_PER_STEP, 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        teacher.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(moments)
    losses = []
    for step in range(done + 1, steps + 1):
        for batch in batches[(step - 1) * BATCHES_PER_STEP : step * BATCHES_PER_STEP]:
            loss = _loss(teacher(batch), batch, reviews, people)
            loss.backward()
            losses.append(loss.item())
        nn.utils.clip_grad_norm_([*encoder, *heads], 1.0, foreach=True)
        for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * min(step / WARM_UP, (steps + 1 - step) / (steps - WARM_UP))
        optimiser.step()
        optimiser.zero_grad()
        if step % 20 == 0:
            print(f"Teacher: step {step} of {steps}, loss {np.mean(losses[-40:]):.3f}", flush=True)
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            with replacing(checkpoint) as partial:
                torch.save((step, tuned, optimiser.state_dict()), partial)
    teacher.encoder.encoder.bfloat16()
    return teacher.eval()


def _loss(
    answers: Answers, batch: list[Run], reviews: Sequence[LabelledReview], people: list[np.ndarray]
) -> Tensor:
    """`people` has, for each review, the class of each character that is part of a name."""
    classes = [opinion_classes(reviews[r.review].sentences[n]) for r in batch for n in r.sentences]
    of_aspects = cross_entropy(
        answers.opinions.flatten(0, 1), torch.tensor(classes).flatten(), reduction="sum"
    )
    sides = torch.tensor([reviews[run.review].positive or False for run in batch]).float()
    rated = torch.tensor([reviews[run.review].positive is not None for run in batch])
    of_verdicts = binary_cross_entropy_with_logits(
        answers.verdicts[rated], sides[rated], reduction="sum"
    )
    places = _padded([run.places for run in batch], -1).numpy()
    named = np.concatenate([people[run.review][at] for run, at in zip(batch, places, strict=True)])
    of_people = cross_entropy(answers.people.flatten(0, 1), torch.tensor(named), reduction="sum")
    return (of_aspects + VERDICT_WEIGHT * of_verdicts + PEOPLE_WEIGHT * of_people) / 40


def _padded(rows: list[list[int]], filler: int) -> Tensor:
    return pad_sequence(list(map(torch.tensor, rows)), batch_first=True, padding_value=filler)

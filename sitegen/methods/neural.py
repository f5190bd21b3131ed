"""Score reviews with any Hugging Face sentiment classifier. This needs the pip extra `neural`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.methods.base import Scorer
from sitegen.methods.neural_files import first_line
from sitegen.model import Cue
from sitegen.site.settings import CONFIG_FILE
from sitegen.text import Document
from sitegen.text.masking import mask_non_evidence

LONGEST_CHUNK = 512  # tokens


class Chunk(NamedTuple):
    """A part of a text that is short enough for the model to read at once."""

    ids: list[int]
    offsets: list[tuple[int, int]]  # of each token in the text; empty if the tokenizer has none


def signs_of(labels: Sequence[str]) -> list[int]:
    """Turn class names, like "POSITIVE" or "1 star", into 1 (good), 0 (neutral) or −1 (bad)."""
    if all(re.fullmatch(r"\d+ stars?", label) for label in labels):
        stars = [int(label.split()[0]) for label in labels]
        return [_sign(2 * count - min(stars) - max(stars)) for count in stars]
    sides = {"pos": 1, "neg": -1, "neu": 0, "mix": 0}
    found = [re.search(rf"\b({'|'.join(sides)})", label.lower()) for label in labels]
    signs = [sides[side[1]] for side in found if side]
    if len(signs) < len(labels) or not {1, -1} <= set(signs):
        cause = f"the neural model's classes, {', '.join(labels)}, do not say which is positive"
        fix = 'Name them in order under [neural], as in labels = ["negative", "positive"]'
        raise SiteError(Problem(CONFIG_FILE, cause, fix))
    return signs


class Neural(Scorer):
    """Scores a text as P(positive) − P(negative). A long text is split, and its parts averaged.

    The parts are run one at a time, because padding them into a batch would change the last digits.
    """

    def __init__(self, folder: Path, labels: Sequence[str]) -> None:
        import torch
        import transformers

        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            self._model, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
                folder, output_loading_info=True
            )
            if loaded["missing_keys"]:
                raise ValueError("it has no trained classifier")
        except Exception as error:  # each file of a model fails in its own way
            cause = f"the neural model cannot be loaded: {first_line(error)}"
            raise SiteError(Problem(CONFIG_FILE, cause, "Choose a text classifier")) from None
        self._model.eval().requires_grad_(False)
        names = [name for _, name in sorted(self._model.config.id2label.items())]
        if labels and len(labels) != len(names):
            cause = f"the neural model has {len(names)} classes, not {len(labels)}"
            raise SiteError(Problem(CONFIG_FILE, cause, "Give one label for each"))
        self._signs = torch.tensor(signs_of(labels or names), dtype=torch.float32)
        positions = getattr(self._model.config, "max_position_embeddings", 0)
        limits = (LONGEST_CHUNK, self._tokenizer.model_max_length, positions)
        self._length = min(limit for limit in limits if limit > 0)  # XLNet gives −1 for none

    def score(self, document: Document) -> float:
        import torch

        weighted = [
            self._model(input_ids=torch.tensor([ids])).logits[0].softmax(0) * len(ids)
            for ids, _ in self._chunks(document)
        ]
        if not weighted:
            return 0.0
        chances = sum(weighted[1:], weighted[0])
        takes_a_side = bool(self._signs[chances.argmax()])
        return round(float(chances @ self._signs / chances.sum()), 3) if takes_a_side else 0.0

    def cues(self, document: Document) -> list[Cue]:
        """Estimate each word's effect on the score, as gradient × input summed over its tokens."""
        # The estimate needs each token's place in the text, and a model that accepts vectors.
        if not self._tokenizer.is_fast or self._model.config.is_encoder_decoder:
            return []
        weights = [0.0] * len(document.words)
        for ids, offsets in self._chunks(document):
            for (start, end), share in zip(offsets, self._attributions(ids), strict=True):
                if end > start:
                    weights[max(0, document.tokens_within(0, end).stop - 1)] += share
        return [
            Cue(*document.span(at, at + 1), weight)
            for at, weight in enumerate(weights)
            if weight and document.words[at][-1].isalnum()
        ]

    def _attributions(self, ids: list[int]) -> list[float]:
        import torch

        vectors = self._model.get_input_embeddings()(torch.tensor([ids])).requires_grad_()
        (self._model(inputs_embeds=vectors).logits[0] @ self._signs).backward()
        return list((vectors.grad * vectors)[0].sum(1).tolist())

    def _chunks(self, document: Document) -> list[Chunk]:
        if not document.words:
            return []
        text, tokenizer = mask_non_evidence(document.text), self._tokenizer
        if tokenizer.is_fast:
            found = tokenizer(
                text,
                truncation=True,
                max_length=self._length,
                return_overflowing_tokens=True,
                return_offsets_mapping=True,
            )
            return list(map(Chunk, found["input_ids"], found["offset_mapping"]))
        ids = tokenizer.encode(text, add_special_tokens=False, verbose=False)
        room = self._length - tokenizer.num_special_tokens_to_add()
        parts = (ids[first : first + room] for first in range(0, len(ids), room))
        return [Chunk(tokenizer.build_inputs_with_special_tokens(part), []) for part in parts]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

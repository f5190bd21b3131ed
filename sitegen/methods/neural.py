"""Any Hugging Face sentiment classifier as a method. It needs the extra `neural`."""

import re
from collections.abc import Sequence
from typing import Any

from sitegen.errors import Problem, SiteError
from sitegen.model import Cue
from sitegen.site.settings import CONFIG_FILE
from sitegen.text import Document
from sitegen.text.masking import mask_non_evidence

LONGEST_CHUNK = 512  # tokens


def signs_of(labels: Sequence[str]) -> list[int]:
    """1, 0 or −1 for each class, from names such as "POSITIVE", "Very Negative" or "4 stars"."""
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


class Neural:
    """P(positive) − P(negative), averaged by length over chunks that the model can take in.

    Chunks go through one at a time: padding them into a batch would change the last digits.
    """

    def __init__(self, model: str, revision: str | None, labels: Sequence[str]) -> None:
        import torch
        import transformers

        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model, revision=revision)
            self._model, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
                model, revision=revision, output_loading_info=True
            )
            if loaded["missing_keys"]:
                raise ValueError("it has no trained classifier")
        except Exception as error:  # each file of a model fails in its own way
            cause = f"the neural model cannot be loaded: {str(error).splitlines()[0]}"
            raise SiteError(Problem(CONFIG_FILE, cause, "Choose a text classifier")) from None
        self._model.eval().requires_grad_(False)
        names = [name for _, name in sorted(self._model.config.id2label.items())]
        if labels and len(labels) != len(names):
            cause = f"the neural model has {len(names)} classes, not {len(labels)}"
            raise SiteError(Problem(CONFIG_FILE, cause, "Give one label for each"))
        self._signs = torch.tensor(signs_of(labels or names), dtype=torch.float32)
        positions = getattr(self._model.config, "max_position_embeddings", LONGEST_CHUNK)
        self._length = min(LONGEST_CHUNK, self._tokenizer.model_max_length, positions)

    def scores(self, documents: Sequence[Document]) -> list[float]:
        return [self._score(document) if document.words else 0.0 for document in documents]

    def cues(self, document: Document) -> list[Cue]:
        """Gradient × input, summed over each word's pieces. It only estimates a word's effect."""
        weights = [0.0] * len(document.words)
        for ids, offsets in self._chunks(document) if document.words else []:
            vectors = self._model.get_input_embeddings()(ids).requires_grad_()
            (self._model(inputs_embeds=vectors).logits[0] @ self._signs).backward()
            shares = (vectors.grad * vectors)[0].sum(1).tolist()
            for (start, end), share in zip(offsets, shares, strict=True):
                if end > start:
                    weights[max(0, document.tokens_within(0, end).stop - 1)] += share
        return [
            Cue(*document.span(at, at + 1), weight)
            for at, weight in enumerate(weights)
            if weight and document.words[at][-1].isalnum()
        ]

    def _score(self, document: Document) -> float:
        weighted = [
            self._model(input_ids=ids).logits[0].softmax(0) * len(offsets)
            for ids, offsets in self._chunks(document)
        ]
        chances = sum(weighted[1:], weighted[0])
        takes_a_side = bool(self._signs[chances.argmax()])
        return round(float(chances @ self._signs / chances.sum()), 3) if takes_a_side else 0.0

    def _chunks(self, document: Document) -> list[tuple[Any, list[tuple[int, int]]]]:
        import torch

        chunks = self._tokenizer(
            mask_non_evidence(document.text),
            truncation=True,
            max_length=self._length,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        ids = (torch.tensor([chunk]) for chunk in chunks["input_ids"])
        return list(zip(ids, chunks["offset_mapping"], strict=True))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

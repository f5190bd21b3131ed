"""What the pretrained models teach: labels for sentences, and a first vector for each word."""

import random
import re

import numpy as np
import torch
from rich.progress import track
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

TEACHER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 96


def draw_passages(texts: list[str], count: int) -> list[str]:
    """Short sentences and clauses, which is what the student has to judge."""
    passages = set()
    for text in texts:
        for sentence in re.split(r"(?<=[.!?])\s+|\n+", text):
            long = len(sentence.split()) > 20
            parts = re.split(r"[,;:]? (?:but|although|though) |[;:] |, and | - ", sentence)
            passages.update(parts if long else [sentence])
    short = sorted(passage for passage in passages if 2 <= len(passage.split()) <= 20)
    random.Random(0).shuffle(short)
    return short[:count]


def label(passages: list[str]) -> np.ndarray:
    """The teacher's log-odds that each passage is positive."""
    model = AutoModelForSequenceClassification.from_pretrained(TEACHER)
    return _run(TEACHER, model, passages, lambda output, _: output.logits.diff()[:, 0])


def word_vectors(words: list[str]) -> np.ndarray:
    """The mean of the encoder's states for each word on its own."""

    def mean(output, mask):
        return (output.last_hidden_state * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    return _run(ENCODER, AutoModel.from_pretrained(ENCODER), words, mean)


def _run(name, model, texts, read) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = torch.ao.quantization.quantize_dynamic(
        model.eval(), {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    )
    order = np.argsort([len(ids) for ids in tokenizer(texts)["input_ids"]], kind="stable")
    results = []
    with torch.inference_mode():
        for start in track(range(0, len(texts), BATCH), description=name):
            chosen = [texts[index] for index in order[start : start + BATCH]]
            batch = tokenizer(chosen, padding=True, truncation=True, return_tensors="pt")
            output = model(input_ids=batch["input_ids"], attention_mask=batch["attention_mask"])
            results.append(read(output, batch["attention_mask"]).numpy())
    return np.concatenate(results)[np.argsort(order)]

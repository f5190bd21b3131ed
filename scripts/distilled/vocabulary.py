"""The student's word pieces, and the pretrained vector that each starts from."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from transformers import AutoModel, AutoTokenizer

from sitegen.methods.swn import lexicon
from sitegen.text.language import is_emoji

SMALL, LARGE = "sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"
WORDS = 30_000
COMPONENTS = 160  # kept of each model's vectors


def make_tokenizer(texts: Iterable[list[str]]) -> Tokenizer:
    """The words that most texts have, commonest first, and BERT's endings to spell the rest."""
    normalizer = normalizers.Sequence([normalizers.NFD(), normalizers.StripAccents()])
    counts: Counter[str] = Counter()
    for word, count in Counter(word for words in texts for word in set(words)).items():
        counts[normalizer.normalize_str(word)] += count
    words = sorted(filter(str.strip, counts), key=lambda word: (-counts[word], word))[:WORDS]
    bert = AutoTokenizer.from_pretrained(SMALL).get_vocab()
    rest = [p for p in sorted(bert, key=bert.get) if p.isascii() and (p[:2] == "##" or len(p) < 4)]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", *words, *rest])
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizers.WhitespaceSplit()
    return tokenizer


def piece_features(pieces: list[str]) -> np.ndarray:
    """The main components of two models' vectors, and the three SentiWordNet scores."""
    spelled = [
        unicodedata.name(piece[0]).lower() if is_emoji(piece) else piece.removeprefix("##") or piece
        for piece in pieces
    ]
    scores = np.array([[lexicon()[pos].get(piece, 0) for pos in "arv"] for piece in pieces])
    vectors = map(_components, (_mean_states(spelled), _mean_embeddings(spelled)))
    return np.hstack([*vectors, 4 * scores]).astype(np.float32)


@torch.inference_mode()
def _mean_states(words: list[str]) -> np.ndarray:
    model = AutoModel.from_pretrained(SMALL, dtype=torch.bfloat16, attn_implementation="eager")
    rows = AutoTokenizer.from_pretrained(SMALL)(words)["input_ids"]
    lengths, vectors = (
        np.array(list(map(len, rows))),
        np.zeros((len(rows), model.config.hidden_size)),
    )
    for length in set(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // 256 + 1):
            states = model(torch.tensor([rows[n] for n in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1).numpy()
    return vectors


def _mean_embeddings(words: list[str]) -> np.ndarray:
    table = AutoModel.from_pretrained(LARGE).get_input_embeddings().weight.detach().numpy()
    encode = AutoTokenizer.from_pretrained(LARGE)
    rows = encode([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    return np.array([table[ids].mean(0) for ids in rows])


def _components(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    variances, axes = np.linalg.eigh(np.cov(centred.T))
    components = centred @ axes[:, -COMPONENTS:] / variances[-COMPONENTS:] ** 0.25
    return components / components.std()

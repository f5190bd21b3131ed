"""The fixed features of each word piece. They tell the student about words that it seldom meets."""

import unicodedata
from collections.abc import Callable, Container

import numpy as np
import torch
from distilled.bases import MINI_LM
from distilled.teacher import Teacher
from tokenizers import Tokenizer
from torch import Tensor

from sitegen.methods.swn import lexicon
from sitegen.text.grammar import without_accents
from sitegen.text.language import is_emoji

# How many main components are kept of each kind of vector.
MINI_LM_STATES, EMBEDDINGS, TEACHERS_STATES = 192, 160, 96
# The first features have the same meaning in every language.
SHARED = MINI_LM_STATES + EMBEDDINGS


@torch.inference_mode()
def piece_features(
    pieces: list[str], english_words: Container[str], multilingual: Teacher, english: Teacher
) -> np.ndarray:
    """Join what MiniLM and the two teachers make of each piece, and three SentiWordNet scores."""
    spelled = _spelled_out(pieces)
    mini_lm = MINI_LM.model(dtype=torch.bfloat16, attn_implementation="eager")
    states = _mean_states(spelled, MINI_LM.tokenizer(), lambda ids: mini_lm(ids).last_hidden_state)
    rows = [row for row, piece in enumerate(pieces) if piece in english_words]
    in_english = np.zeros((len(pieces), EMBEDDINGS + TEACHERS_STATES))
    in_english[rows] = _from_teacher(english, [spelled[row] for row in rows])
    scores = np.array([[lexicon()[pos].get(piece, 0) for pos in "arv"] for piece in pieces])
    columns = _components(states, MINI_LM_STATES), _from_teacher(multilingual, spelled)
    return np.hstack([*columns, in_english, 4 * scores]).astype(np.float32)


def _from_teacher(teacher: Teacher, words: list[str]) -> np.ndarray:
    """Each word's embedding, and the teacher's last layer when it reads that word alone."""
    table = teacher.encoder.get_input_embeddings().weight.numpy()
    rows = teacher.tokenizer.encode_batch(words, add_special_tokens=False)
    embeddings = np.array([table[row.ids or [0]].mean(0) for row in rows])
    states = _mean_states(words, teacher.tokenizer, lambda ids: teacher.states(ids, ids * 0))
    return np.hstack([_components(embeddings, EMBEDDINGS), _components(states, TEACHERS_STATES)])


def _spelled_out(pieces: list[str]) -> list[str]:
    """Write each piece as the pretrained models know it best.

    An emoji becomes its name, and a word typed without its accents gets them back.
    """
    commonest: dict[str, str] = {}
    for piece in pieces:
        commonest.setdefault(without_accents(piece), piece)
    return [
        unicodedata.name(piece[0]).lower()
        if is_emoji(piece)
        else commonest[piece]
        if piece.isascii() and piece.isalpha() and len(piece) > 4
        else piece.removeprefix("##") or piece
        for piece in pieces
    ]


def _mean_states(
    words: list[str], tokenizer: Tokenizer, states_of: Callable[[Tensor], Tensor]
) -> np.ndarray:
    rows = [encoded.ids for encoded in tokenizer.encode_batch(words)]
    lengths, means = np.array(list(map(len, rows))), {}
    for length in set(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // 256 + 1):
            states = states_of(torch.tensor([rows[n] for n in batch]))
            means.update(zip(batch, states.float().mean(1).numpy(), strict=True))
    return np.array([means[row] for row in range(len(rows))])


def _components(vectors: np.ndarray, count: int) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    components = centred @ axes[:, -count:] / variances[-count:] ** 0.25
    return components / components.std()

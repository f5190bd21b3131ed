"""Train the lead model and write sitegen/data/distilled.npz. About 30 minutes on two cores.

    pip install ".[neural]"
    python -m nltk.downloader opinion_lexicon stopwords subjectivity wordnet
    python scripts/train_distilled.py DATASETS_FOLDER

The teacher's labels take most of the time, and are kept in the datasets folder for a second run.
Every figure printed is from a development split.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from distilled import lessons, student, teacher
from distilled.blend import blend

from sitegen.datasets.imdb import read_imdb, training_half
from sitegen.datasets.sentences import read_sst
from sitegen.methods.distilled.vocabulary import Vocabulary
from sitegen.support.arrays import pack_words, save_arrays
from sitegen.support.digests import key_of
from sitegen.support.resources import DATA

TAUGHT_PASSAGES = 100_000


def remembered(compute, texts: list[str], folder: Path) -> np.ndarray:
    file = folder / f"{compute.__name__}-{key_of(texts)}.npy"
    if not file.exists():
        np.save(file, compute(texts))
    return np.load(file)


def main(folder: Path) -> None:
    reviews = training_half(read_imdb(folder))
    texts = [review.text for review in reviews]
    labelled = [
        *lessons.from_treebank(folder),
        *lessons.from_restaurants(folder),
        *lessons.from_subjectivity(folder),
        *lessons.from_lexicon(),
        *lessons.from_drills(),
    ]
    words = lessons.choose_vocabulary(texts, labelled)
    foreign, shared = lessons.function_words(words)
    vocabulary = Vocabulary(words)
    passages = teacher.draw_passages(texts, TAUGHT_PASSAGES)
    taught = lessons.from_teacher(passages, remembered(teacher.label, passages, folder))
    features = student.word_features(words, remembered(teacher.word_vectors, words, folder))
    development = read_sst(folder, "dev")

    @torch.no_grad()
    def report(epoch: int, network: student.Student) -> None:
        right = 0
        for text, positive in development:
            ids = torch.tensor(vocabulary.ids(lessons.words_of(text))).long()
            right += (network(ids[None])[0, 0].item() > 0) == positive
        print(f"Epoch {epoch + 1}: {right / len(development):.1%} on SST's development sentences")

    network = student.export(student.train(vocabulary, features, [*labelled, *taught], report))
    network |= {"words": pack_words(words), "foreign": pack_words(foreign)}
    network["shared"] = pack_words(shared)
    save_arrays(DATA / "distilled.npz", blend(network, reviews, development))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

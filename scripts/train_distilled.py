"""Train the lead model and write sitegen/data/distilled/. About four hours on one fast core.

    pip install ".[neural]" "torch>=2.9" onnx wordfreq==3.1.1
    python -m nltk.downloader opinion_lexicon subjectivity
    sitegen datasets fetch
    python scripts/train_distilled.py DATASETS_FOLDER WORK_FOLDER

The work folder keeps each stage, so that an interrupted run goes on where it stopped. The shipped
model is replaced only when the new one is whole. Every figure printed is from development reviews.
"""

import shutil
import sys
from functools import partial
from pathlib import Path

import numpy as np
import torch
from distilled import learning, lessons, student, teacher, translation, vocabulary
from distilled.bases import ROBERTA, XLM_ROBERTA
from distilled.blend import write_verdict
from distilled.corpus import Corpus, by_text, read_corpus, sample, shuffled
from distilled.features import piece_features
from distilled.teaching import teach, worth_teaching
from distilled.thresholds import write_calibration

from sitegen.datasets.opinions import LabelledReview
from sitegen.datasets.sentences import read_sst
from sitegen.methods.distilled.encoding import Encoder
from sitegen.model import Credits
from sitegen.support.atomic import replacing
from sitegen.support.languages import ENGLISH
from sitegen.support.resources import DATA

EPOCHS = 14
# Characters of each plentiful kind of labelled text that the multilingual teacher is tuned on.
QUOTAS = {
    "en imdb": 2_300_000,
    "en metacritic": 300_000,
    "en unsure": 1_200_000,
    "de amazon": 450_000,
    "es muchocine": 300_000,
    "es summaries": 300_000,
    "fr allocine": 500_000,
    "fr senscritique": 50_000,
    "pt caloni": 400_000,
}


def english_teacher(corpus: Corpus, work: Path) -> teacher.Teacher:
    reviews = [review for review in corpus.labelled if review.language == ENGLISH]
    return teacher.train(ROBERTA, reviews, by_text(corpus.people), work / "english.pt")


def multilingual_teacher(corpus: Corpus, work: Path) -> teacher.Teacher:
    on_people = by_text(corpus.people)
    # Reviews that are also labelled for people come first, since they teach two things.
    reviews = sorted(shuffled(corpus.labelled), key=lambda review: review.text not in on_people)
    checkpoint = work / "multilingual.pt"
    return teacher.train(XLM_ROBERTA, sample(reviews, QUOTAS), on_people, checkpoint)


def gather_lessons(corpus: Corpus, datasets: Path, work: Path) -> list[lessons.Lesson]:
    labelled, people = corpus.labelled + corpus.more_labelled, corpus.people + corpus.more_people
    english = partial(english_teacher, corpus, work)
    multilingual = partial(multilingual_teacher, corpus, work)
    # The teachers read the labelled reviews too, since their answers hold more than a label does.
    answers = [
        *teach(multilingual, [r for r in labelled if r.language != ENGLISH], work / "multilingual"),
        *teach(english, [r for r in labelled if r.language == ENGLISH], work / "english"),
    ]
    unlabelled = teach(english, worth_teaching(corpus.unlabelled), work / "unlabelled")
    read_whole = {review.text for review in labelled}
    return [
        *lessons.from_labels(labelled, by_text(people), answers),
        *lessons.from_teacher(unlabelled),
        *lessons.from_people([review for review in people if review.text not in read_whole]),
        *lessons.from_treebank(corpus.treebank),
        *lessons.from_restaurants(datasets),
        *lessons.from_plot_summaries(),
        *lessons.from_lexicon(),
        *lessons.from_drills(),
    ]


def train_student(corpus: Corpus, gathered: list[lessons.Lesson], work: Path, model: Path) -> None:
    words = vocabulary.common_words(dict.fromkeys(lesson.document for lesson in gathered))
    tokenizer = vocabulary.make_tokenizer(words)
    tokenizer.save(str(model / "tokenizer.json"), pretty=False)
    pieces = list(map(tokenizer.id_to_token, range(tokenizer.get_vocab_size())))
    if not (work / "features.npy").exists():
        teachers = multilingual_teacher(corpus, work), english_teacher(corpus, work)
        english = set(words[ENGLISH][: vocabulary.WORDS[ENGLISH]])
        with replacing(work / "features.npy") as unfinished, unfinished.open("wb") as file:
            np.save(file, piece_features(pieces, english, *teachers))
    features, encoder = np.load(work / "features.npy"), Encoder(tokenizer)
    dictionaries = translation.dictionaries(words, tokenizer, features)
    examples = learning.examples(gathered, encoder)
    development = learning.examples(lessons.from_labels(corpus.development, {}), encoder)
    torch.manual_seed(0)
    network = student.Student(pieces, features)
    learning.train(network, examples, development, dictionaries, EPOCHS, work / "student.pt")
    student.export(network, model / "network.onnx")
    student.write_leanings(network, model / "leanings.npz")


def rated_development(corpus: Corpus, datasets: Path) -> list[LabelledReview]:
    """Letterboxd is left out: its jokes say little of their ratings."""
    reviews = corpus.development + corpus.development_unlabelled
    return [review for review in reviews if review.kind != "letterboxd"] + [
        LabelledReview(text, "critics", Credits(), positive, ())
        for text, positive in read_sst(datasets, "dev")
    ]


def main(datasets: Path, work: Path) -> None:
    model = work / "model"
    model.mkdir(parents=True, exist_ok=True)
    corpus = read_corpus(datasets)
    train_student(corpus, gather_lessons(corpus, datasets, work), work, model)
    write_calibration(model, corpus)
    training = corpus.labelled + corpus.more_labelled + corpus.unlabelled
    write_verdict(model, training, rated_development(corpus, datasets))
    shutil.copytree(model, DATA / "distilled", dirs_exist_ok=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Train the lead model and write sitegen/data/distilled/. About four hours on one core.

    pip install ".[neural]" "torch>=2.9" onnx
    python -m nltk.downloader opinion_lexicon subjectivity
    sitegen datasets fetch
    python scripts/train_distilled.py DATASETS_FOLDER WORK_FOLDER

The work folder keeps the teacher, its labels and the student's last epoch, so that an interrupted
run goes on where it stopped. Every figure printed is from development reviews.
"""

import sys
from pathlib import Path

import torch
from distilled import lessons, student, teacher, teaching, vocabulary
from distilled.blend import write_verdict
from distilled.corpus import Corpus, read_corpus
from tokenizers import Tokenizer

from sitegen.datasets.opinions import LabelledReview
from sitegen.datasets.sentences import read_sst
from sitegen.methods.distilled.encoding import Encoder
from sitegen.model import Credits
from sitegen.support.resources import DATA

MODEL = DATA / "distilled"
EPOCHS = 12


def gather_lessons(corpus: Corpus, datasets: Path, work: Path) -> list[lessons.Lesson]:
    model = teacher.train(corpus.labelled, work / "teacher.pt")
    taught = [
        review
        for number, shard in enumerate(teaching.shards(corpus.unlabelled))
        for review in teaching.teach(model, shard, work / f"taught-{number}.npz")
    ]
    return [
        *lessons.from_labels(corpus.labelled),
        *lessons.from_teacher(taught),
        *lessons.from_treebank(datasets),
        *lessons.from_restaurants(datasets),
        *lessons.from_plot_summaries(),
        *lessons.from_lexicon(),
        *lessons.from_drills(),
    ]


def train_student(corpus: Corpus, tokenizer: Tokenizer, taught: list[lessons.Lesson], work: Path):
    pieces = list(map(tokenizer.id_to_token, range(tokenizer.get_vocab_size())))
    encoder = Encoder(tokenizer)
    development = student.examples([*lessons.from_labels(corpus.development)], encoder)
    torch.manual_seed(0)
    model = student.Student(pieces, vocabulary.piece_features(pieces))
    student.train(
        model, student.examples(taught, encoder), development, EPOCHS, work / "student.pt"
    )
    student.export(model, MODEL / "network.onnx")
    student.write_leanings(model, MODEL / "leanings.npz")


def main(datasets: Path, work: Path) -> None:
    work.mkdir(exist_ok=True)
    corpus = read_corpus(datasets)
    taught = gather_lessons(corpus, datasets, work)
    tokenizer = vocabulary.make_tokenizer(lesson.document.words for lesson in taught)
    tokenizer.save(str(MODEL / "tokenizer.json"), pretty=False)
    train_student(corpus, tokenizer, taught, work)

    # Most Letterboxd notes are of loved films, so they would teach the blend to say yes.
    development = [
        r for r in corpus.development + corpus.development_unlabelled if r.kind != "letterboxd"
    ]
    development += [
        LabelledReview(text, "critics", Credits(), positive, ())
        for text, positive in read_sst(datasets, "dev")
    ]
    write_verdict(MODEL, corpus.labelled + corpus.unlabelled, development)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

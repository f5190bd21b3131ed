"""What every method promises, whatever is inside it."""

import math
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from sitegen.datasets.fetching import find
from sitegen.methods import neural_source
from sitegen.methods.catalog import METHODS, NEURAL, OWN
from sitegen.methods.counts import count
from sitegen.methods.lexicons import Lexicons
from sitegen.methods.registry import published_methods, ready_method
from sitegen.methods.trainable import Trainable
from sitegen.site.settings import NeuralModel, SentiWordNet
from sitegen.study.training import train
from sitegen.support.arrays import load_arrays, save_arrays
from sitegen.text import annotate
from tests.methods.invented import reviews

LEXICONS = Lexicons(find)
PUBLISHED = published_methods(SentiWordNet(), LEXICONS)
LEARNERS = [name for name, method in PUBLISHED.items() if isinstance(method, Trainable)]
EXAMPLES = reviews(80)
POSITIVE = np.array([example.positive for example in EXAMPLES])
UNSEEN = reviews(100, seed=1)
ODD = ["", "?!", "Good.", "It wasn’t dull, and it should have been bad. 👍", "शानदार फिल्म " * 99]


@cache
def training_documents():
    return annotate([example.text for example in EXAMPLES])


@cache
def fitted(name):
    return PUBLISHED[name].fit(count(PUBLISHED[name].features, training_documents()), POSITIVE)


@pytest.fixture
def resources(name, request, monkeypatch):
    if METHODS[name].needs:
        request.getfixturevalue("nltk_data")
        monkeypatch.setenv("SITEGEN_DATASETS", str(request.getfixturevalue("datasets")))


@pytest.fixture
def method(name, resources):
    if name == OWN:
        return train(EXAMPLES).model
    if name == NEURAL:
        if not neural_source.is_installed():
            pytest.skip("needs the extra neural")
        return neural_source.load_neural(NeuralModel(), Path())
    ready = ready_method(name, SentiWordNet(), LEXICONS)
    return fitted(name) if isinstance(ready, Trainable) else ready


@pytest.mark.parametrize("name", METHODS)
class TestEveryMethod:
    def test_tells_praise_from_blame(self, method):
        scores = method.scores(annotate([example.text for example in UNSEEN]))
        right = [(score > 0) == e.positive for score, e in zip(scores, UNSEEN, strict=True)]
        assert np.mean(right) > 0.6  # frames, the weakest, hardly tell good from bad

    def test_score_is_the_same_to_the_bit_alone_or_in_a_batch(self, method):
        documents = annotate([*ODD, *(example.text for example in UNSEEN[:6] + EXAMPLES[:4])])
        together = method.scores(documents)
        assert all(type(score) in (float, int) and math.isfinite(score) for score in together)
        assert [method.scores([document])[0] for document in documents] == together
        assert method.scores(documents[::-1]) == together[::-1]

    def test_no_text_is_no_evidence(self, method):
        assert method.scores(annotate(["", " \n"])) == [0, 0]
        assert method.scores([]) == []

    def test_cues_lie_in_the_text_in_order(self, method):
        documents = annotate([*ODD, *(example.text for example in UNSEEN[:6])])
        cues = [method.cues(document) for document in documents]
        assert any(cues)
        for document, found in zip(documents, cues, strict=True):
            assert [cue.start for cue in found] == sorted(cue.start for cue in found)
            assert all(0 <= cue.start < cue.end <= len(document.text) for cue in found)


@pytest.mark.parametrize("name", [*PUBLISHED, OWN])
def test_no_known_word_is_no_evidence(method):
    assert method.scores(annotate(["...", "zzxq qqzv!"])) == [0, 0]


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.usefixtures("resources")
class TestEveryLearner:
    def test_survives_being_stored(self, name, tmp_path):
        save_arrays(tmp_path / "model.npz", fitted(name).arrays())
        restored = PUBLISHED[name].restore(load_arrays(tmp_path / "model.npz"))
        documents = annotate([example.text for example in UNSEEN])
        assert restored.scores(documents) == fitted(name).scores(documents)

    def test_learns_nothing_from_rows_that_were_only_counted(self, name):
        learner = PUBLISHED[name]
        others = annotate([f"{example.text} A superb, tedious mess." for example in UNSEEN])
        counts = count(learner.features, training_documents() + others)
        model = learner.fit(counts.take(np.arange(counts.size) < len(EXAMPLES)), POSITIVE)
        assert model.scores(others) == pytest.approx(fitted(name).scores(others), abs=1e-6)

    def test_copes_with_texts_that_have_no_terms(self, name):
        learner, documents = PUBLISHED[name], annotate(["...", "?", "!", "--"])
        model = learner.fit(count(learner.features, documents), POSITIVE[:4])
        assert model.scores(training_documents()[:2]) == [0, 0]


def test_the_catalog_says_which_methods_learn():
    assert {name for name in PUBLISHED if METHODS[name].trained} == set(LEARNERS)


def test_shipped_models_predict_without_sklearn_or_scipy(tmp_path):
    script = """
import pathlib, sys
from sitegen.site.settings import Config
from sitegen.methods.loading import load_methods
from sitegen.text import annotate
for method in load_methods(Config(lead="nb", methods=("svm",)), pathlib.Path()).values():
    assert method.scores(annotate(["A wonderful film"]))[0] > 0
assert not {"sklearn", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)

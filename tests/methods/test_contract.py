"""What every method promises, whatever is inside it."""

import math
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from sitegen.methods import neural_files
from sitegen.methods.catalog import LEARNERS, RECIPES
from sitegen.methods.fitting import fit
from sitegen.methods.loading import load_method
from sitegen.methods.own import OwnModel
from sitegen.model import MOST_CUES
from sitegen.site.methods import METHODS, NEURAL, OWN, PEERS
from sitegen.site.settings import Config
from sitegen.study.corpus import Corpus
from sitegen.study.plan import PUBLISHED
from sitegen.study.training import train
from sitegen.support.arrays import load_arrays, save_arrays
from sitegen.text import annotate
from tests.methods.invented import reviews, scores, trained

TRAINING = Corpus(reviews(80))
UNSEEN = Corpus(reviews(100, seed=1))
ODD = ["", "?!", "Good.", "It wasn’t dull, and it should have been bad. 👍", "शानदार फिल्म " * 99]


@pytest.fixture
def resources(name, request, monkeypatch):
    if RECIPES[name].lexicons:
        request.getfixturevalue("nltk_data")
        monkeypatch.setenv("SITEGEN_DATASETS", str(request.getfixturevalue("datasets")))


@cache
def load(name):
    if name == OWN:
        return OwnModel.restore(train(TRAINING.examples).arrays)
    if name in LEARNERS and not LEARNERS[name].shipped:
        return TRAINING.train(LEARNERS[name])
    return load_method(name, Config(), Path())


@pytest.fixture
def method(name, resources):
    if name == NEURAL and not neural_files.is_installed():
        pytest.skip("needs the extra neural")
    return load(name)


def test_every_method_has_a_description_and_a_recipe():
    assert RECIPES.keys() == METHODS.keys() | PEERS.keys()


@pytest.mark.parametrize("name", METHODS)
class TestEveryMethod:
    def test_tells_praise_from_blame(self, method):
        right = (UNSEEN.scores(method) > 0) == UNSEEN.positive
        assert right.mean() > 0.6  # frames, the weakest, hardly tell good from bad

    def test_score_is_the_same_to_the_bit_alone_or_in_a_batch(self, method):
        texts = [*ODD, *(e.text for e in UNSEEN.examples[:6] + TRAINING.examples[:4])]
        together = scores(method, texts)
        assert all(type(score) is float and math.isfinite(score) for score in together)
        assert [scores(method, [text])[0] for text in texts] == together
        assert scores(method, texts[::-1]) == together[::-1]

    def test_no_text_is_no_evidence(self, method):
        assert scores(method, ["", " \n"]) == [0, 0]
        assert method.verdicts([]) == []

    def test_a_few_cues_lie_in_the_text_in_order_and_leave_the_score_alone(self, method):
        documents = annotate(ODD) + UNSEEN.documents[:6]
        verdicts = method.verdicts(documents, explained=True)
        assert [v.score for v in verdicts] == [v.score for v in method.verdicts(documents)]
        assert 0 < max(len(verdict.cues) for verdict in verdicts) <= MOST_CUES
        for document, verdict in zip(documents, verdicts, strict=True):
            assert [cue.start for cue in verdict.cues] == sorted(cue.start for cue in verdict.cues)
            assert all(0 <= cue.start < cue.end <= len(document.text) for cue in verdict.cues)


@pytest.mark.parametrize("name", [*PUBLISHED, OWN])
def test_no_known_word_is_no_evidence(method):
    assert scores(method, ["...", "zzxq qqzv!"]) == [0, 0]


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.usefixtures("resources")
class TestEveryLearner:
    def test_a_stored_model_scores_as_scikit_learn_does_on_rows_that_were_only_counted(
        self, name, tmp_path
    ):
        """The study counts a whole dataset at once, and nothing may leak from its test rows."""
        learner = LEARNERS[name]
        others = [e._replace(text=f"{e.text} A superb, tedious mess.") for e in UNSEEN.examples]
        counts = Corpus(TRAINING.examples + others).counts(learner.features)
        learned = np.arange(180) < 80
        in_study = fit(learner, counts.rows(learned), TRAINING.positive).scores(counts)[~learned]

        alone = TRAINING.counts(learner.features)
        save_arrays(tmp_path / "model.npz", fit(learner, alone, TRAINING.positive).arrays(alone))
        stored = learner.restore(load_arrays(tmp_path / "model.npz"))
        assert scores(stored, [e.text for e in others]) == pytest.approx(in_study, abs=1e-5)

    def test_copes_with_texts_that_have_no_terms(self, name):
        model = trained(LEARNERS[name], ["...", "?", "!", "--"], [True, False] * 2)
        assert scores(model, ["A good film.", ""]) == [0, 0]


def test_settings_import_no_model_and_shipped_models_need_no_scikit_learn(tmp_path):
    script = """
import pathlib, sys
from sitegen.methods.loading import digest_methods, load_methods
from sitegen.site.settings import Config
digest_methods(Config(), pathlib.Path())
assert not {"numpy", "nltk", "sitegen.text"} & set(sys.modules)
load_methods(Config(lead="nb", methods=("svm", "swn-aaavc")), pathlib.Path())
assert not {"sklearn", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)

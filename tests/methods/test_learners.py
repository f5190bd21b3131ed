"""Models that predict from plain arrays must agree with their definitions."""

from math import log

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from sitegen.methods.catalog import RECIPES
from sitegen.methods.classifiers import TREES
from sitegen.methods.counts import count
from sitegen.methods.features import bigrams, unigrams
from sitegen.methods.recipes import Learner
from sitegen.text import annotate
from tests.methods.invented import reviews, scores, trained

FUN = ["good good fun", "fun", "bad"], [True, True, False]


def recipe(name):
    return RECIPES[name]


def words(document):
    return [word for word in document.words if word != "."]


def test_naive_bayes_is_the_smoothed_log_odds():
    model = trained(recipe("nb"), *FUN)
    good, bad = log((3 / 7) / (1 / 4)), log((1 / 7) / (2 / 4))
    [document] = annotate(["good unheard bad good"])
    assert model.score(document) == pytest.approx(log(2) + 2 * good + bad, abs=1e-6)
    cues = {(cue.start, cue.end): cue.weight for cue in model.cues(document)}
    assert cues == pytest.approx({(0, 4): good, (13, 16): bad, (17, 21): good})


def test_complement_bayes_has_no_prior():
    model = trained(recipe("cnb-top500"), *FUN)
    assert scores(model, ["good"]) == pytest.approx([log((3 / 7) / (1 / 4))])


def test_log_count_ratio_counts_a_word_once_in_a_text():
    learner = Learner((unigrams,), "SVM", "ratios")
    model = trained(learner, ["good good fun", "bad fun"], [True, False])
    assert dict(zip(model.columns, model.scale, strict=True)) == pytest.approx(
        {"bad": -log(2), "fun": 0, "good": log(2)}
    )
    assert scores(model, ["good"]) == scores(model, ["good good"])


def test_only_the_commonest_terms_are_kept():
    learner = Learner((unigrams,), "naive Bayes", top=2)
    model = trained(learner, ["a a a rare", "b b"], [True, False])
    assert np.sign(scores(model, ["a", "b", "rare"])).tolist() == [1, -1, 0]


def test_a_forests_cues_are_the_words_that_its_trees_tested():
    model = trained(recipe("forest"), ["it is good", "it is bad"] * 10, [True, False] * 10)
    [cue] = model.cues(*annotate(["it is good"]))
    assert (cue.start, cue.end, cue.weight > 0) == (6, 10, True)


@pytest.mark.parametrize(
    ("name", "vectoriser", "estimator"),
    [
        ("svm", TfidfVectorizer, LinearSVC(tol=0.01, random_state=0)),
        ("forest", CountVectorizer, RandomForestClassifier(TREES, random_state=0)),
    ],
)
def test_arrays_predict_as_scikit_learn_does(name, vectoriser, estimator):
    texts = [example.text for example in reviews(60)]
    positive = [row % 3 == 0 for row in range(60)]
    pipeline = make_pipeline(vectoriser(analyzer=words), estimator).fit(annotate(texts), positive)
    unseen = [example.text for example in reviews(20, seed=1)]
    if name == "svm":
        expected = pipeline.decision_function(annotate(unseen))
    else:
        expected = pipeline.predict_proba(annotate(unseen)) @ [-1, 1]
    found = scores(trained(recipe(name), texts, positive), unseen)
    assert found == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("text", ["फिल्म बेहतरीन", "ਫ਼ਿਲਮ ਵਧੀਆ"])
def test_words_stay_whole_at_vowel_signs(text):
    documents = annotate([text])
    assert len(count((unigrams,), documents).terms) == 2
    assert list(count((bigrams,), documents).terms) == [" ".join(documents[0].words)]


def test_a_bigrams_cue_covers_both_words():
    model = trained(recipe("nb-bigram"), ["very good", "not good"], [True, False])
    [cue] = model.cues(*annotate(["It is not good"]))
    assert (cue.start, cue.end, cue.weight < 0) == (6, 14, True)

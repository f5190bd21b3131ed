"""Models that predict from plain arrays must agree with their definitions."""

from math import log

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from sitegen.methods.counts import bigrams, count, unigrams
from sitegen.methods.forest import TREES
from sitegen.methods.linear import RATIOS, Linear, naive_bayes
from sitegen.methods.registry import WORD_LEARNERS
from sitegen.text import annotate
from tests.methods.invented import reviews


def fit(learner, texts, positive):
    return learner.fit(count(learner.features, annotate(texts)), np.array(positive))


def words(document):
    return [word for word in document.words if word != "."]


def test_naive_bayes_is_the_smoothed_log_odds():
    model = fit(WORD_LEARNERS["nb"], ["good good fun", "fun", "bad"], [True, True, False])
    good, bad = log((3 / 7) / (1 / 4)), log((1 / 7) / (2 / 4))
    [document] = annotate(["good unheard bad good"])
    assert model.scores([document]) == pytest.approx([log(2) + 2 * good + bad], abs=1e-6)
    cues = {(cue.start, cue.end): cue.weight for cue in model.cues(document)}
    assert cues == pytest.approx({(0, 4): good, (13, 16): bad, (17, 21): good})


def test_complement_bayes_has_no_prior():
    model = fit(WORD_LEARNERS["cnb-top500"], ["good good fun", "fun", "bad"], [True, True, False])
    assert model.scores(annotate(["good"])) == pytest.approx([log((3 / 7) / (1 / 4))])


def test_log_count_ratio_counts_a_word_once_in_a_text():
    counts = count((unigrams,), annotate(["good good fun", "bad fun"]))
    ratios = RATIOS.scale(counts, np.array([True, False]))
    assert dict(zip(counts.vocabulary, ratios, strict=True)) == pytest.approx(
        {"bad": -log(2), "fun": 0, "good": log(2)}
    )


def test_only_the_commonest_terms_are_kept():
    model = fit(Linear((unigrams,), naive_bayes, top=2), ["a a a rare", "b b"], [True, False])
    assert np.sign(model.scores(annotate(["a", "b", "rare"]))).tolist() == [1, -1, 0]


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
    unseen = annotate([example.text for example in reviews(20, seed=1)])
    if name == "svm":
        expected = pipeline.decision_function(unseen)
    else:
        expected = pipeline.predict_proba(unseen) @ [-1, 1]
    scores = fit(WORD_LEARNERS[name], texts, positive).scores(unseen)
    assert scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("text", ["फिल्म बेहतरीन", "ਫ਼ਿਲਮ ਵਧੀਆ"])
def test_words_stay_whole_at_vowel_signs(text):
    documents = annotate([text])
    assert len(count((unigrams,), documents).vocabulary) == 2
    assert list(count((bigrams,), documents).vocabulary) == [" ".join(documents[0].words)]


def test_a_bigrams_cue_covers_both_words():
    model = fit(WORD_LEARNERS["nb-bigram"], ["very good", "not good"], [True, False])
    [cue] = model.cues(*annotate(["It is not good"]))
    assert (cue.start, cue.end, cue.weight < 0) == (6, 14, True)

"""`sitegen.api.compare` and `as_estimator`, as a researcher uses them."""

import pickle
import random
from collections import defaultdict

import numpy as np
import pandas
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import balanced_accuracy_score, f1_score, roc_auc_score
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from sitegen.api import as_estimator, compare, load_dataset, load_profiles
from sitegen.errors import SiteError
from sitegen.methods.peers import Peer
from tests.methods.invented import reviews

# One label in five is wrong, and two thirds of the texts are positive, so the measures all differ.
EXAMPLES = reviews(40) + reviews(40, seed=1)[::2]
TEXTS = [example.text for example in EXAMPLES]
POSITIVE = [example.positive != (row % 5 == 0) for row, example in enumerate(EXAMPLES)]
LABELS = ["pos" if positive else "neg" for positive in POSITIVE]


def bayes():
    return make_pipeline(CountVectorizer(), MultinomialNB())


class Rule:
    """An estimator that is not built on scikit-learn."""

    def __init__(self, answer):
        self.answer = answer

    def fit(self, texts, labels):
        pass

    def predict(self, texts):
        return [self.answer(text) for text in texts]


def test_the_figures_are_those_that_scikit_learn_gives_on_the_same_folds():
    mine = bayes()
    results = compare(TEXTS, LABELS, {"mine": mine, "ours": "svm"})
    for row, estimator in zip(results, (mine, as_estimator("svm")), strict=True):
        predicted = cross_val_predict(estimator, TEXTS, LABELS, cv=PredefinedSplit(results.folds))
        assert (row["accuracy"], row["balanced_accuracy"], row["f_measure"]) == pytest.approx(
            (
                np.mean(predicted == LABELS),
                balanced_accuracy_score(LABELS, predicted),
                f1_score(LABELS, predicted, average="weighted"),
            ),
            abs=1e-5,
        )
        assert row["balanced_low"] < row["balanced_accuracy"] < row["balanced_high"]
    assert not hasattr(mine[-1], "classes_")


def test_no_estimator_is_tested_on_a_text_that_it_learned_from():
    labels = random.Random(0).sample([0, 1] * 100, 200)
    [row] = compare([f"word{row}" for row in range(200)] * 2, labels * 2, [bayes()])
    assert (row["method"], row["accuracy"]) == ("Pipeline", 0.5)


def test_the_paired_test_counts_the_texts_on_which_two_methods_differ():
    label_of = dict(zip(TEXTS, LABELS, strict=True))
    slips = [text for text in TEXTS if label_of[text] == "pos"][:6]
    methods = {
        "slips": Rule(lambda text: "neutral" if text in slips else label_of[text]),
        "perfect": Rule(label_of.get),
    }
    results = compare(TEXTS, LABELS, methods)
    assert (results[0]["best"], results[0]["abstentions"]) == ("perfect", 6)
    assert results[0]["p_value"] == pytest.approx(2 / 2**6, abs=1e-4)
    assert results.p_value("perfect", "slips") == 2 / 2**6


@pytest.mark.parametrize(
    ("negative", "positive"),
    [(0, 1), (-1, 1), (False, True), (1, 2), (0.0, 4.0), ("0", "1"), ("Rotten", "Fresh")],
)
def test_labels_may_be_written_in_any_usual_way(negative, positive):
    table = pandas.DataFrame(
        [(e.text, positive if e.positive else negative) for e in reviews(12)],
        index=range(100, 88, -1),
    )
    always = DummyClassifier(strategy="constant", constant=np.array([positive]))
    results = compare(table[0], table[1], {"swn": "swn-adj", "always": always})
    assert results[0]["accuracy"] > 0.8
    assert (results.scores["always"] == 1).all()

    model = as_estimator("swn-adj").fit(table[0], table[1])
    assert list(model.predict(["It is excellent.", "It is awful."])) == [positive, negative]
    assert roc_auc_score(table[1], model.decision_function(table[0])) > 0.8


def test_a_group_is_never_split_even_if_another_has_a_copy_of_its_text():
    texts, labels = [*TEXTS, *TEXTS[:4]], [*LABELS, *LABELS[:4]]
    groups = [row % 3 for row in range(len(TEXTS))] + [2, 0, "", ""]
    folds = defaultdict(set)
    for group, fold in zip(groups, compare(texts, labels, ["nb"], groups).folds, strict=True):
        folds[group].add(fold)
    assert all(len(found) == 1 for found in folds.values())
    assert len(set.union(*folds.values())) >= 3


def test_the_default_methods_make_a_short_table_and_a_data_frame():
    examples = reviews(12)
    results = compare([e.text for e in examples], [e.positive for e in examples])
    table = pandas.DataFrame(results).set_index("method")
    assert list(table.index) == ["distilled", "nb", "svm", "swn-aac", "swn-aaavc"]
    assert table.loc["distilled", "accuracy"] == 1
    assert repr(results).startswith("12 texts in 6 folds\nmethod")
    assert len(repr(results)) < 800


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"labels": LABELS[1:]}, "60 texts but 59 labels"),
        ({"labels": ["neutral", *LABELS[1:]]}, "two values, not 3"),
        ({"labels": ["a", "b"] * 30}, "which of the labels .a, b. is positive"),
        ({"labels": [1.0, np.nan] * 30}, "label at position 1 is nan"),
        ({"labels": pandas.Series([True, False, None] * 20, dtype="boolean")}, "2 is <NA>"),
        ({"labels": pandas.DataFrame({"label": LABELS})}, "labels as a list, or as one column"),
        ({"labels": np.array([LABELS]).T}, "labels as a list, or as one column"),
        ({"groups": pandas.Series(["a", "b", None] * 20)}, "group at position 2 is"),
        ({"groups": pandas.DataFrame({"film": LABELS})}, "groups as a list, or as one column"),
        ({"methods": [("a", bayes()), ("b", bayes())]}, "fit and predict, not .'a', Pipeline"),
        ({"texts": [*TEXTS[1:], np.nan]}, "position 59 is nan"),
        ({"texts": pandas.DataFrame({"text": TEXTS})}, "one column"),
        ({"methods": ["nbb"]}, "no method 'nbb'"),
        ({"methods": [bayes(), bayes()]}, "same name"),
        ({"methods": {"mine": MultinomialNB}}, "an object with fit and predict"),
        ({"methods": [Rule(lambda _: 0.7)]}, "gave 0.7, which is none of the labels"),
        ({"groups": ["one"] * 60}, "two groups"),
        ({"groups": LABELS}, "Each label must occur in at least two folds"),
        ({"folds": [0, 1]}, "60 texts but 2 folds"),
        ({"folds": KFold(5)}, "must be a number of folds"),
    ],
)
def test_a_wrong_argument_is_named(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        compare(**{"texts": TEXTS, "labels": LABELS, "methods": ["nb"]} | changes)


def test_methods_may_be_named_by_numbers():
    results = compare(TEXTS, LABELS, {0.5: bayes(), 2: bayes()})
    assert "\n0.5 " in repr(results)
    assert results.p_value(0.5, 2) == 1


@pytest.mark.parametrize(
    ("method", "advice"), [("vader", "extra `peers`"), ("huliu-count", "fetch opinion-lexicon")]
)
def test_what_a_method_lacks_is_named_before_any_work(folder, monkeypatch, method, advice):
    monkeypatch.setattr(Peer, "is_installed", lambda _: False)
    with pytest.raises(SiteError, match=advice):
        compare(TEXTS, LABELS, [Rule(pytest.fail), method])
    with pytest.raises(SiteError, match=advice):
        as_estimator(method)


def test_a_site_may_be_named_from_the_home_folder(site, monkeypatch):
    site.write({"reviews/ferry/a.md": "The music is lovely."})
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(site.root.parent))
    assert list(load_profiles(f"~/{site.root.name}")) == ["ferry"]


@pytest.mark.parametrize("method", ["nb", "forest", "swn-aaavc", "distilled"])
def test_an_estimator_can_be_cloned_and_pickled(method):
    model = clone(as_estimator(method))
    with pytest.raises(NotFittedError):
        model.predict(["Good."])
    examples = reviews(20)
    texts, labels = [e.text for e in examples], [e.positive for e in examples]
    assert pickle.loads(pickle.dumps(model.fit(texts, labels))).score(texts, labels) > 0.8


def test_an_estimators_parameters_change_its_scores():
    def score(**parameters):
        model = as_estimator("swn-aaavc", **parameters).fit(["a", "b"], [0, 1])
        return model.decision_function(["We loved it."])[0]

    assert score(verb_weight=0) == 0 < score() < score(verb_weight=1)


@pytest.mark.parametrize("name", ["D9", 1])
def test_an_unknown_dataset_is_refused(name):
    with pytest.raises(ValueError, match="Choose from D1"):
        load_dataset(name)


def test_a_dataset_that_is_not_here_says_what_to_fetch(folder):
    with pytest.raises(SiteError, match="sitegen datasets fetch aclImdb"):
        load_dataset("d3")

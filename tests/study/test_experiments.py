"""Every experiment, run on made-up reviews that stand in for its datasets."""

import random
from math import log

import numpy as np
import pytest

from sitegen.datasets.readers import Example
from sitegen.methods.features import unigrams
from sitegen.site.results import ANNOTATION
from sitegen.site.settings import Config
from sitegen.study import comparison, ready_made, replications
from sitegen.study.corpus import Corpus, Setup
from tests.methods.invented import HINDI, reviews


def setup_with(datasets):
    return Setup(Config(), datasets)


def flipped(examples):
    return [example._replace(positive=not example.positive) for example in examples]


def trials_of(results):
    [replication] = results.replications
    return {(trial.system, trial.setting): trial for trial in replication.trials}


@pytest.fixture
def lexicons(datasets, nltk_data, monkeypatch):
    monkeypatch.setenv("SITEGEN_DATASETS", str(datasets))


def test_a_learning_curve_rises_as_more_of_the_words_are_seen():
    chance = random.Random(0)
    examples = [
        Example(f"w{row % 2}x{chance.randrange(60)} {row}", row % 2 == 0) for row in range(300)
    ]
    [curve] = comparison.learning_curve(setup_with({"mine": examples}), "mine", "nb").curves
    assert curve.sizes == (50, 100, 200)
    assert 0.55 < curve.accuracies[0] < curve.accuracies[1] < curve.accuracies[2] < 1


def test_transfer_learns_from_one_dataset_only_and_skips_those_that_overlap():
    setup = setup_with(
        {
            "D1": reviews(30),
            "D2": reviews(30, seed=1),
            "D3": flipped(reviews(40)),
            "D4": reviews(30, seed=2),
        }
    )
    rows = comparison.transfer(setup, "D1", "D2", "D3", "D4").transfer
    assert len(rows) == 10 * len(comparison.MAIN_LEARNERS)
    for row in rows:
        assert {row.trained_on, row.dataset} != {"D1", "D2"}
        assert round(row.accuracy) == ("D3" not in (row.trained_on, row.dataset))


def test_the_sweep_agrees_with_the_method_at_its_own_weight():
    setup = setup_with({"mine": [Example("We loved the poor thing.", True), *reviews(20)]})
    [row] = comparison.cross_validate(setup, "mine", "swn-aaavc").results
    points = {p.verb_weight: p for p in comparison.sweep_verb_weight(setup, "mine").sweep}
    assert points[0.3].accuracy == row.accuracy < points[1].accuracy


def test_a_held_out_text_in_another_language_counts_as_wrong():
    spanish = Example("Una película excellent, con una historia que no se puede olvidar.", True)
    examples = [Example("It is **excellent**.", True), Example("It is awful.", False), spanish]
    [row] = ready_made.hold_out(setup_with({"mine": examples}), "mine", "swn-adj").held_out
    assert (row.balanced_accuracy, row.abstentions) == (0.75, 1)


def test_shipped_and_untrained_methods_are_timed():
    speeds = ready_made.time_methods(
        setup_with({"mine": reviews(40)}), "mine", "nb", "forest"
    ).speed
    assert [speed.method for speed in speeds] == [ANNOTATION, "nb", "forest"]
    assert all(speed.tokens_per_second > 0 for speed in speeds)


@pytest.mark.usefixtures("lexicons")
class TestReplications:
    def test_film_to_product_tests_on_the_films_that_it_did_not_learn_from(self, monkeypatch):
        learned = {name: (20, *rest) for name, (_, *rest) in replications.FILM_TO_PRODUCT.items()}
        monkeypatch.setattr(replications, "FILM_TO_PRODUCT", learned)
        setup = setup_with({"D2": reviews(60), "products": flipped(reviews(30, seed=1))})
        trials = trials_of(replications.film_to_product(setup))
        assert len(trials) == 14
        films, products = (trials["cnb-top500", setting].ours for setting in ("films", "products"))
        assert (films.texts, films.accuracy, products.texts, products.accuracy) == (20, 1, 30, 0)

    def test_inquirer_counting_uses_the_papers_threshold(self):
        trials = trials_of(replications.inquirer_counting(setup_with({"D2": reviews(20)})))
        assert trials["inquirer-count", "above 0"].ours.accuracy > 0.9
        assert (
            trials["inquirer-negation", "above 5"].ours.accuracy == 0.5
        )  # none has six adjectives

    def test_semantic_features_tries_each_set_with_each_classifier(self):
        trials = trials_of(
            replications.semantic_features(setup_with({"aclImdb-5000": reviews(40)}))
        )
        assert len(trials) == 3 * len(replications.SEMANTIC_SETS) + 1
        assert all(t.ours.accuracy > 0.9 for t in trials.values() if t.system == "Synsets")

    def test_the_forest_is_grown_from_many_seeds(self):
        setup = setup_with({"D2": reviews(20), "aclImdb-400": reviews(60, seed=1)})
        trials = trials_of(replications.cornell_to_imdb(setup))
        forest = trials["forest", "D2 to IMDb"]
        assert min(forest.accuracies) < max(forest.accuracies)
        assert forest.ours.accuracy == np.median(forest.accuracies)
        assert trials["Radial SVM on raw counts", "D2 to IMDb"].ours.texts == 60


def test_the_java_classifier_remembers_only_so_many_documents():
    corpus = Corpus([Example(f"w{row} w{row}", row % 2 == 0) for row in range(20)])
    counts = corpus.counts((unigrams,))
    weights, _ = replications.java_bayes(counts, corpus.positive, memory=8)
    assert sorted(np.abs(weights)) == pytest.approx([0] * 12 + [log(2.5 / 0.5)] * 8)


def test_the_balanced_hindi_run_has_as_many_of_each_class():
    lopsided = reviews(24, HINDI) + reviews(80, HINDI, seed=1)[::2]
    setup = setup_with({"devanagari": lopsided, "gurmukhi": reviews(20, HINDI)})
    trials = trials_of(replications.indic_scripts(setup))
    whole, balanced = trials["nb", "Devanagari"].ours, trials["nb", "Devanagari, balanced"].ours
    assert (whole.texts, balanced.texts, balanced.majority) == (64, 24, 0.5)

import numpy as np
import pytest

from sitegen.datasets.fetching import find
from sitegen.methods.counts import count
from sitegen.methods.lexicons import Lexicons, negations_and_inversions
from sitegen.methods.registry import published_methods
from sitegen.methods.tally import tally
from sitegen.site.settings import SentiWordNet
from sitegen.text import annotate

INQUIRER = (
    "Entry,Positiv,Negativ,Pleasur,Pain,Yes,No,Negate\r"
    "GOOD#1,Positiv,,,,,,\rGOOD#2,,Negativ,,,,,\rBAD,,Negativ,,,,,\rACHE,,,,Pain,,,\r"
    "BEAUTIFUL,Positiv,,,,,,\rNOT,,,,,,,Negate\rYES,,,,,Yes,,\r"
)


@pytest.fixture(scope="module")
def lexicons(tmp_path_factory):
    file = tmp_path_factory.mktemp("lexicons") / "inquirer.csv"
    file.write_bytes(INQUIRER.encode())
    return Lexicons(lambda name: file if name == "inquirer" else find(name))


def terms(feature, text):
    return [term for term in feature(*annotate([text])) if term]


def test_a_word_counts_under_its_first_category(lexicons):
    found = terms(lexicons.inquirer_categories, "Yes, a good ache, not bad")
    assert found == ["YES", "POSITIVE", "NEGATIVE", "NEGATE", "NEGATIVE"]


def test_a_tally_is_positive_less_negative_words(lexicons):
    method = tally((lexicons.inquirer_categories,))
    assert method.scores(annotate(["good good good bad", "good bad", "not bad"])) == [2, 0, -1]


def test_negations_and_inversions_are_marked():
    text = "It should have been fun, but it wasn't. You should go."
    assert terms(negations_and_inversions, text) == ["INVERSION", "NOT"]


@pytest.mark.usefixtures("nltk_data")
class TestWithWordNet:
    def test_an_unlisted_adjective_takes_its_neighbours_side(self, lexicons):
        assert terms(lexicons.adjective_polarities, "A gorgeous, wooden film") == ["POSITIVE"]

    def test_negation_reaches_five_tokens(self, lexicons):
        near, far = "It is not in any way a good film", "It is not in any way at all a good film"
        assert terms(lexicons.negated_polarities, near) == ["NEGATIVE"]
        assert terms(lexicons.negated_polarities, far) == ["POSITIVE"]

    def test_the_threshold_is_learned(self, lexicons):
        learner = published_methods(SentiWordNet(), lexicons)["inquirer-negation"]
        documents = annotate(["It is good. " * times for times in (1, 2, 3, 4)])
        model = learner.fit(count(learner.features, documents), np.array([0, 0, 1, 1], bool))
        assert model.scores(documents) == [-1.5, -0.5, 0.5, 1.5]

    def test_synonyms_share_a_synset_and_words_evoke_frames(self, lexicons):
        assert terms(lexicons.synsets, "the films") == terms(lexicons.synsets, "a movie") != []
        assert terms(lexicons.frames, "They bought it") == ["Commerce_buy"]

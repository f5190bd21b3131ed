import pytest

from sitegen.methods import lexicons
from sitegen.methods.catalog import RECIPES
from sitegen.methods.features import negations_and_inversions
from sitegen.methods.linear import word_count
from sitegen.text import annotate
from tests.methods.invented import scores, trained


def terms(feature, text):
    return [term for term in feature(*annotate([text])) if term]


def test_negations_and_inversions_are_marked():
    text = "It should have been fun, but it wasn't. You should go."
    assert terms(negations_and_inversions, text) == ["INVERSION", "NOT"]


class TestWithLexicons:
    @pytest.fixture(autouse=True)
    def _fetched(self, datasets, nltk_data, monkeypatch):
        monkeypatch.setenv("SITEGEN_DATASETS", str(datasets))

    def test_a_word_counts_under_its_first_category(self):
        found = terms(lexicons.inquirer_categories, "Yes, a good ache, not bad")
        assert found == ["YES", "POSITIVE", "NEGATIVE", "NEGATE", "NEGATIVE"]

    @pytest.mark.parametrize("feature", [lexicons.inquirer_categories, lexicons.opinion_polarities])
    def test_a_word_count_is_positive_less_negative_words(self, feature):
        texts = ["good good good bad", "good bad", "not bad"]
        assert scores(word_count((feature,)), texts) == [2, 0, -1]

    def test_an_unlisted_adjective_takes_its_neighbours_side(self):
        assert terms(lexicons.inquirer_words, "It is stunning and lousy") == []
        found = terms(lexicons.adjective_polarities, "A stunning, lousy film")
        assert found == ["POSITIVE", "NEGATIVE"]

    def test_negation_reaches_five_tokens(self):
        near, far = "It is not in any way a good film", "It is not in any way at all a good film"
        assert terms(lexicons.negated_polarities, near) == ["NEGATIVE"]
        assert terms(lexicons.negated_polarities, far) == ["POSITIVE"]

    def test_the_threshold_is_learned(self):
        texts = ["It is good. " * times for times in (1, 2, 3, 4)]
        model = trained(RECIPES["inquirer-negation"], texts, [False, False, True, True])
        assert scores(model, texts) == [-1.5, -0.5, 0.5, 1.5]

    def test_synonyms_share_a_synset_and_words_evoke_frames(self):
        assert terms(lexicons.synsets, "the films") == terms(lexicons.synsets, "a movie") != []
        assert terms(lexicons.frames, "They bought it") == ["Commerce_buy"]

    @pytest.mark.parametrize(
        ("text", "synset"),
        [("We saw it", "see.v.01"), ("They found it", "find.v.01"), ("We put it", "put.v.01")],
    )
    def test_a_past_tense_is_not_taken_for_a_verb_of_the_same_spelling(self, text, synset):
        assert terms(lexicons.synsets, text) == [synset]

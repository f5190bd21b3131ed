import pytest

from sitegen.methods.swn import SentiWordNet, lexicon, modify
from sitegen.text import annotate

ADJ, AAC, AAAVC = SentiWordNet(), SentiWordNet(0.35), SentiWordNet(0.35, 0.3)
GOOD, BAD, VERY = lexicon()["a"]["good"], lexicon()["a"]["bad"], lexicon()["r"]["very"]
LOVE = lexicon()["v"]["love"]


@pytest.mark.parametrize(
    ("word", "adverb", "expected"),
    [(0.5, 0.2, 0.57), (0.5, -0.2, 0.43), (-0.5, 0.2, -0.57), (-0.5, -0.2, -0.57), (0.9, 1, 1)],
)
def test_an_adverb_modifies_a_word(word, adverb, expected):
    assert modify(word, adverb, 0.35) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "text", "expected"),
    [
        (ADJ, "It is very good but bad.", GOOD + BAD),
        (ADJ, "It is not good.", GOOD),
        (AAC, "It is very good.", GOOD + 0.35 * VERY),
        (AAC, "It is very bad.", BAD - 0.35 * VERY),
        (AAC, "It isn't very good.", -(GOOD + 0.35 * VERY)),
        (AAC, "We loved the good one.", GOOD),
        (AAAVC, "We loved the good one.", GOOD + 0.3 * LOVE),
        (AAAVC, "We never loved it.", -0.3 * LOVE),
        (SentiWordNet(0.35, 1), "We loved it.", LOVE),
    ],
)
def test_the_formulas(method, text, expected):
    assert GOOD > 0 > BAD and VERY > 0 and LOVE > 0
    assert method.score(*annotate([text])) == pytest.approx(expected)


@pytest.mark.parametrize(("word", "pos"), [("good", "a"), ("dull", "a"), ("hate", "v")])
def test_a_score_is_the_mean_over_the_senses(nltk_data, word, pos):
    from nltk.corpus import sentiwordnet

    senses = [s.pos_score() - s.neg_score() for s in sentiwordnet.senti_synsets(word, pos)]
    assert lexicon()[pos][word] == pytest.approx(sum(senses) / len(senses), abs=1e-4)

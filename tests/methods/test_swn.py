"""The SentiWordNet formulas, worked out from their definitions."""

import pytest

from sitegen.methods.swn import SentiWordNet, lexicon, modify
from sitegen.text import annotate

ADJECTIVES, AAC, AAAVC = SentiWordNet(), SentiWordNet(0.35), SentiWordNet(0.35, 0.3)
GOOD, POOR = lexicon()["a"]["good"], lexicon()["a"]["poor"]
REALLY, LOVED = lexicon()["r"]["really"], lexicon()["v"]["loved"]


@pytest.mark.parametrize(
    ("word", "adverb", "expected"),
    [
        (0.5, 0.4, 0.64),
        (0.5, -0.4, 0.36),
        (-0.5, 0.4, -0.64),
        (-0.5, -0.4, -0.64),
        (0.9, 1, 1),
        (-0.9, 1, -1),
    ],
)
def test_an_adverb_shifts_a_word(word, adverb, expected):
    assert modify(word, adverb, 0.35) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "text", "expected"),
    [
        (ADJECTIVES, "The cast is good and the plot is poor.", GOOD + POOR),
        (ADJECTIVES, "It is not really good.", GOOD),
        (AAC, "It is really good.", GOOD + 0.35 * REALLY),
        (AAC, "It is really poor.", POOR - 0.35 * REALLY),
        (AAC, "It isn’t really good.", -(GOOD + 0.35 * REALLY)),
        (AAC, "I loved the good cast.", GOOD),
        (AAAVC, "I loved the good cast.", GOOD + 0.3 * LOVED),
        (AAAVC, "I never loved it.", -0.3 * LOVED),
    ],
)
def test_a_text_scores_the_sum_of_its_phrases(method, text, expected):
    assert POOR < 0 < min(GOOD, REALLY, LOVED)
    assert method.scores(annotate([text])) == pytest.approx([expected])

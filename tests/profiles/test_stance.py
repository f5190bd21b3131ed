import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model import DISTILLED
from sitegen.profiles.profile import Voice, combine
from sitegen.profiles.stance import Reception, reception, stance_of, standings
from tests.render.records import judged, profile

GOOD = ("The songs are lovely.", "music", 0.8)


def standing(praised, faulted, confidence=1.0):
    voices = [Voice(1, confidence)] * praised + [Voice(-1, confidence)] * faulted
    return standings({"": combine(voices)})[""]


@pytest.mark.parametrize(
    ("praised", "faulted", "stance"),
    [
        (1006, 512, "praised"),
        (8, 4, "divided"),
        (7, 13, "faulted"),
        (4, 1, "praised"),
        (560, 440, "divided"),
        (0, 1, "faulted"),
    ],
)
def test_stance_allows_for_the_size_of_the_sample(praised, faulted, stance):
    assert stance_of(praised, faulted) == stance


def test_a_clear_majority_of_too_few_voices_leans():
    words = [standing(*votes).words for votes in ((3, 1), (4, 8), (6, 4), (4, 1))]
    assert words == ["Leans for", "Leans against", "Divided", "Praised"]


@given(st.integers(0, 50), st.integers(1, 50))
def test_praise_never_lowers_the_lean_and_fault_never_raises_it(praised, faulted):
    score = standing(praised, faulted).rank_score
    assert (
        standing(praised, faulted + 1).rank_score
        <= score
        < standing(praised + 1, faulted).rank_score
    )


def test_a_near_tie_leans_less_than_one_complaint():
    assert standing(0, 1).rank_score < standing(6, 7).rank_score < 0


def test_one_voice_speaks_for_one_review_but_not_for_thirty():
    assert standing(1, 0).speaks_for(1) and standing(3, 0).speaks_for(30)
    assert not standing(1, 0).speaks_for(30)


def test_the_reception_counts_ratings_that_could_not_be_read():
    french = judged(GOOD, actual="positive", unread=True)
    card = profile(*[french] * 5, judged(GOOD, actual="negative"), judged(GOOD)).card
    assert reception(card, DISTILLED) == Reception("praised", "Mostly positive", 6, 7, 1)
    assert reception(card, "nb").positive == 5


def test_a_share_is_not_rounded_to_all_or_none():
    shares = [Reception("divided", "", positive, 500).percent for positive in (0, 1, 499, 500)]
    assert shares == [0, 1, 99, 100]

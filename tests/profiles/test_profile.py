import pytest
from msgspec.structs import replace

from sitegen.build import build
from sitegen.model import DISTILLED, PAPER
from sitegen.profiles.profile import Voice, combine, people_scores
from tests.render.records import judged, profile


def test_voices_are_counted_not_summed():
    score = combine([Voice(score) for score in (0.1, 0.1, 0.1, -1.0, 0.0)])
    assert (score.praised, score.faulted, score.neutral, score.score) == (3, 1, 1, 0.5)
    assert not score.thin and combine([Voice(1), Voice(1), Voice(0)]).thin


@pytest.mark.parametrize(
    ("scores", "learned", "paper"),
    [((0.5, 0.6, -1.0), 0.55, 0.033), ((1.0, -0.5), 0, 0.25), ((0.5, -0.5, -0.5), -0.5, -0.167)],
)
def test_each_profiler_has_its_own_rule_for_a_voice(scores, learned, paper):
    remarks = [(f"Song {n} is so.", "music", score) for n, score in enumerate(scores)]
    [review] = profile(judged(*remarks)).reviews
    assert review.voices == {DISTILLED: {"music": learned}, PAPER: {"music": paper}}


def test_a_review_in_two_minds_moves_no_bar(site):
    site.write({"reviews/ferry/a.md": "The first song is superb. The last song is awful."})
    music = build(site.root).cards[0].aspects["music"]
    assert (music.praised, music.faulted, music.neutral) == (0, 0, 1)


def test_a_long_review_is_one_voice_and_silence_is_not_zero(site):
    rave = " ".join(f"The music is {word}." for word in ("superb", "great", "lovely", "wonderful"))
    site.write({"reviews/ferry/a.md": rave, "reviews/ferry/b.md": "The music is awful."})
    aspects = build(site.root).cards[0].aspects
    assert {name: (a.praised, a.faulted) for name, a in aspects.items()} == {"music": (1, 1)}


def songs(confidence, **fields):
    return judged(("The songs are fine.", "music", confidence), confidence=confidence, **fields)


@pytest.mark.parametrize(
    ("confidences", "praised"), [([0.69], 0), ([0.7], 1), ([0.55, 0.55], 2)], ids=str
)
def test_a_lone_voice_makes_a_bar_only_if_it_is_sure(confidences, praised):
    film = profile(*map(songs, confidences))
    music = film.card.aspects["music"]
    assert (music.praised, music.unsure, music.neutral) == (praised, int(not praised), 0)
    assert [review.voices[DISTILLED]["music"] for review in film.reviews] == confidences


def test_a_lone_voice_that_the_curator_confirmed_is_sure():
    assert profile(songs(0.6, correction="an entry")).card.aspects["music"].praised == 1


def test_the_card_counts_every_rating():
    french = judged(("Superbe.", None, 1), unread=True, actual="positive", rating=1)
    card = profile(*[french] * 5, songs(1, actual="negative", rating=0.3)).card
    assert card.actuals == {"positive": 5, "negative": 1}
    assert (card.ratings, card.rating_text) == (6, "8.8/10")
    assert profile(songs(1, rating=0.9, rating_text="A-"), songs(1)).card.rating_text == "A-"


def test_a_person_has_only_the_opinions_on_their_own_work():
    review, analysis = judged(("Ada is fine.", "acting", 0.9), ("Bo is poor.", "acting", -0.9))
    first, second = analysis.mentions
    mentions = replace(first, people=("Ada",)), replace(second, people=("Bo",))
    film = profile((review, replace(analysis, mentions=mentions)))
    scores = people_scores(film.reviews, DISTILLED)["acting"]
    assert {name: score.score for name, score in scores.items()} == {"Ada": 1, "Bo": -1}

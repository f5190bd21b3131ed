import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sitegen.model import Cue
from sitegen.render.movie.excerpts import Quoter
from sitegen.render.movie.marks import phrases
from tests.render.records import ASPECTS, judged, profile, words

LONG = judged(
    ("I went along on a wet Tuesday with nothing better to do and few hopes.", None, 0),
    ("The songs are glorious.", "music", 0.9),
    *[(f"Then comes scene number {n}, in which people talk.", None, 0) for n in range(9)],
    ("The butler did it, which is feeble.", "story", -0.5),
    id="glorious-songs",
    author="A. Critic",
    url="https://example.org/a?b=1&c=2",
)


def test_excerpts_mark_the_deciding_words_and_credit_the_source(movie):
    page = movie(profile(LONG))["index.html"]
    assert 'The songs are <mark class="up">glorious</mark>.' in page
    assert 'which is <mark class="down">feeble</mark>.' in page
    assert "<cite>A. Critic</cite>" in page
    assert 'href="https://example.org/a?b=1&amp;c=2"' in page
    assert "scene number" not in page


def test_an_excerpt_is_never_something_that_the_reviewer_quotes(movie):
    page = movie(profile(judged(("> Come back.\n\none long held breath", None, 0))))["index.html"]
    assert "one long held" in page
    assert "Come back" not in page


def test_marks_are_whole_phrases_that_mean_something():
    text = "It is dull, a must see and good fun, I guess."
    weights = {"is": 2, "dull": -1, "must": 1, "see": 1, "good": 1, "fun": -1, "guess": 0.1}
    cues = [Cue(text.index(w), text.index(w) + len(w), weight) for w, weight in weights.items()]
    marked = [text[cue.start : cue.end] for cue in phrases(text, cues)]
    assert marked == ["dull", "must see", "good", "fun"]


def test_deciding_words_are_listed_only_if_the_excerpt_lacks_them(movie):
    fine = ("The cast is fine.", None, 0.5)
    assert "Elsewhere" not in movie(profile(judged(fine)))["index.html"]
    long = judged(fine, ("So on " * 40 + "and on.", None, 0), ("Simply glorious.", None, 1))
    assert "Simply glorious. Elsewhere in the review: fine " in words(
        movie(profile(long))["index.html"]
    )


def test_whole_sentences_are_quoted_first_and_a_review_in_two_minds_is_only_counted(movie):
    cut = judged(("The music, " + "you see, " * 80 + "is superb.", "music", 1))
    torn = judged(("The songs are sweet.", "music", 1), ("The score is sour.", "music", -1))
    page = movie(profile(cut, torn, judged(("The songs are nice.", "music", 0.5))))["index.html"]
    quotes = [words(quote).split()[-1] for quote in re.findall(r"<q>(.*?)</q>", page)]
    assert quotes == ["nice.", "superb."] * 2  # once for each profiler
    assert "1 with no clear view" in page


def test_a_sentence_ends_even_with_no_space_after_it():
    quoter = Quoter("Fine cast.The story is dull.It ends.", "full")
    assert quoter.passage(quoter.sentence_at(15), []) == "The story is dull."


remarks = st.tuples(st.integers(1, 60), st.sampled_from([a.id for a in ASPECTS]), st.floats(-1, 1))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(remarks, min_size=1, max_size=30))
def test_all_that_is_published_of_a_review_is_a_short_part_of_it(movie, shapes):
    sentences = [
        (" ".join(f"w{s}x{n}" for n in range(length)) + ".", aspect, score)
        for s, (length, aspect, score) in enumerate(shapes)
    ]
    review, analysis = judged(*sentences)
    published = set(re.findall(r"w\d+x\d+", "".join(movie(profile((review, analysis))).values())))
    assert published
    assert len(" ".join(published)) <= min(max(len(review.text) / 3, 100), 600) + len(shapes)


def test_a_passage_that_is_cut_says_so_and_keeps_its_cue(movie):
    rambling = judged(("The music, " + "you see, " * 80 + "is not good.", "music", -0.9))
    assert re.search(
        r"“?… (you|see).* is not good\.", words(movie(profile(rambling))["index.html"])
    )


def test_none_publishes_no_word_of_a_review(movie):
    files = movie(profile(LONG, LONG), quotes="none")
    assert not re.search("glorious|songs|feeble|butler|Tuesday", "".join(files.values()))
    assert "2 for, 0 against" in files["index.html"]
    assert [review["id"] for review in json.loads(files["profile.json"])["reviews"]] == ["1", "2"]


def test_full_publishes_whole_reviews(movie):
    files = movie(profile(LONG), quotes="full")
    assert LONG[0].text in words(files["index.html"])
    assert json.loads(files["profile.json"])["reviews"][0]["text"] == LONG[0].text


@pytest.mark.parametrize("quotes", ["excerpts", "full"])
def test_an_enormous_review_leaves_the_page_light(movie, quotes):
    enormous = judged(*[("The songs go on and on and are really all lovely.", "music", 1)] * 20_000)
    files = movie(profile(enormous), quotes=quotes)
    assert len(files["index.html"]) < 20_000
    assert ("review-1.html" in files) == (quotes == "full")


@pytest.mark.parametrize("quotes", ["excerpts", "full"])
def test_spoilers_are_folded_and_appear_nowhere_else(movie, pages, quotes):
    film = profile(
        judged(("A feeble twist: the butler.", "story", -1), id="the-butler", spoiler=True)
    )
    files = movie(film, quotes=quotes)
    page = files["index.html"]
    assert "butler" not in files["profile.json"]
    assert "butler" in page
    assert "butler" not in re.sub(r'(?s)<details class="[^"]*spoiler">.*?</details>', "", page)
    assert not any("butler" in text for text in pages(film, quotes=quotes).values())

import json
import re
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from sitegen.model import Cue
from sitegen.render.movie.marks import phrases
from sitegen.render.movie.passages import clause_around, sentence_at
from sitegen.render.movie.quoting import published
from sitegen.site.settings import Config
from tests.render.records import ASPECTS, judged, profile, words

LONG = judged(
    ("I went along on a wet Tuesday with nothing better to do and few hopes.", None, 0),
    ("The songs are glorious.", "music", 0.9),
    *[(f"Then comes scene number {n}, in which people talk.", None, 0) for n in range(9)],
    ("The butler did it, which is feeble.", "story", -0.5),
    id="glorious-songs",
    summary="A glorious Tuesday",
    author="A. Critic",
    url="https://example.org/a?b=1&c=2",
)


def test_excerpts_mark_the_deciding_words_and_credit_the_source(movie):
    page = movie(profile(LONG))["index.html"]
    assert 'The songs are <mark class="up">glorious</mark>.' in page
    assert 'which is <mark class="down">feeble</mark>.' in page
    assert "<cite>A. Critic</cite>" in page
    assert 'href="https://example.org/a?b=1&amp;c=2"' in page
    assert "The songs are glorious. […] The butler did it" in words(page)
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


@pytest.mark.parametrize(
    "marked",
    [
        "«It ruined any and all [enjoyment] in this story.»",
        "«The [fine acting] of Ada, Bo and Cy, the best we have, is wasted.»",
        "«I never thought, it seems, the [songs were good]»; I left.",
        "«I was told one thing: the [plot is gripping].»",
        "«The [songs are sweet], but they stop the film dead», and I left.",
        "«Is it [a good story], I ask you?»",
        "We came late, «and the [songs are lovely]»; we stayed.",
        "The plot is not much, «but the [songs are lovely].»",
        "«It is nothing but [pretty pictures].»",
    ],
)
def test_a_clause_keeps_its_negation_and_its_contrast(marked):
    """The opinion is in square brackets, and what should be quoted is in angle ones."""
    text, bracketed = re.sub(r"[][«»]", "", marked), re.sub("[«»]", "", marked)
    span = bracketed.index("["), bracketed.index("]") - 1
    clause = clause_around(text, span, (0, len(text)))
    assert text[clause.start : clause.end] == re.sub(r".*«|».*|[][]", "", marked)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Fine cast.The story is dull.It ends.", "The story is dull."),
        ("Well. Mr. J. Doe tells a story... badly. So.", "Mr. J. Doe tells a story... badly."),
    ],
)
def test_a_sentence_ends_where_a_reader_would_say(text, sentence):
    assert text[slice(*sentence_at(text, text.index("story")))] == sentence


remarks = st.tuples(st.integers(1, 60), st.sampled_from([a.id for a in ASPECTS]), st.just(0.9))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(remarks, min_size=1, max_size=30))
def test_all_that_is_published_of_a_review_is_a_short_part_of_it(movie, shapes):
    sentences = [
        (" ".join(f"w{s}x{n}" for n in range(length)) + ".", aspect, score)
        for s, (length, aspect, score) in enumerate(shapes)
    ]
    review, analysis = judged(*sentences)
    film = profile((review, analysis))
    [source] = published(film, Config())
    elsewhere = [source.excerpt(), *map(source.quote, analysis.mentions)]
    shown = set(re.findall(r"w\d+x\d+", "".join(movie(film).values()) + str(elsewhere)))
    allowance = min(max(len(review.text) / 3, 100), 600)
    assert len(" ".join(shown)) <= allowance + len(shapes)
    assert any(elsewhere) or min(len(sentence) for sentence, *_ in sentences) > allowance


def test_a_sentence_too_long_to_publish_gives_a_clause_that_says_it_is_cut():
    review, analysis = judged(("We waited and " * 30 + "waited, but it is not good.", "music", -1))
    end = len(review.text)
    mention = replace(analysis.mentions[0], clause=(end - 15, end))
    [source] = published(profile((review, replace(analysis, mentions=(mention,)))), Config())
    assert source.quote(mention) == "…\xa0but it is not good."


def test_the_allowance_goes_first_to_the_bars_that_have_no_other_quote():
    songs = ("The songs, one after another, are as lovely as any that I can remember.", "music", 1)
    plot = ("The plot, from its first scene to its last, is dull beyond belief.", "story", -0.9)
    both, _ = published(profile(judged(songs, plot), judged(songs)), Config())
    assert [both.quote(mention) for mention in both.analysis.mentions] == [None, plot[0]]


def test_other_pages_get_nothing_of_a_spoiler_unless_they_fold_it():
    film = profile(judged(("A feeble twist.", "story", -1), summary="He did it", spoiler=True))
    [source] = published(film, Config(quotes="full"))
    [mention] = source.analysis.mentions
    for words_of in (source.excerpt, source.headline, source.whole, partial(source.quote, mention)):
        assert words_of() is None
        assert words_of(folded=True)


@pytest.mark.parametrize("author", ["", "Me"])
def test_none_publishes_no_word_of_a_review(movie, author):
    files = movie(profile(*[LONG] * 6), quotes="none", author=author)
    assert not re.search("glorious|songs|feeble|butler|Tuesday", "".join(files.values()))
    assert "Music: 6 for, 0 against" in files["profile.svg"]
    assert [review["id"] for review in json.loads(files["profile.json"])["reviews"]] == [*"123456"]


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


@pytest.mark.parametrize("settings", [{}, {"quotes": "full"}, {"author": "Me"}], ids=str)
@pytest.mark.parametrize("count", [1, 6, 50])
def test_spoilers_are_folded_and_appear_nowhere_else(movie, pages, settings, count):
    twist = ("A feeble twist: the butler.", "story", -1)
    film = profile(*[judged(twist, id="the-butler", summary="The butler", spoiler=True)] * count)
    files = "".join(movie(film, **settings).values())
    assert "butler" in files
    assert "butler" not in re.sub(r'(?s)<details class="spoiler">.*?</details>', "", files)
    assert not any("butler" in text for text in pages(film, **settings).values())

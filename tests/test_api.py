import json

import pandas
import pytest

from sitegen import api
from sitegen.api import explain, load_profiles
from sitegen.build import build
from sitegen.errors import SiteError

REVIEW = "Mira Holt gives a superb performance. The music is wonderful. The plot is dull."
FILES = {
    "reviews/ferry/movie.toml": 'title = "Night Ferry"\nyear = 2019\ncast = ["Mira Holt"]',
    "reviews/ferry/a.md": f"---\nrating: 9/10\n---\n{REVIEW}",
    "reviews/remake/movie.toml": 'title = "Night Ferry"\nyear = 2024',
    "reviews/remake/a.md": "The script is awful.",
    "reviews/secret/movie.toml": "draft = true",
    "reviews/secret/a.md": "The script is awful.",
    "corrections.toml": (
        '[[mention]]\nmovie = "ferry"\nreview = "a"\nquote = "plot is dull"\npolarity = "positive"'
    ),
}


@pytest.fixture
def site(new_site):
    return new_site().write(FILES)


def opinions(found):
    return [(m.aspect, m.text, m.polarity, m.people, m.corrected) for m in found.mentions]


def test_profiles_hold_what_the_site_publishes_and_write_no_page(site):
    profiles = load_profiles(site.root)
    assert list(profiles) == ["ferry", "remake"]
    assert not site.output.exists()
    published = json.loads((build(site.root).output / "movies/ferry/profile.json").read_bytes())
    scores = {aspect: figures["score"] for aspect, figures in published["aspects"].items()}
    assert {aspect: s.score for aspect, s in profiles["ferry"].aspects.items()} == scores
    [review] = profiles["ferry"].reviews
    assert (review.text, review.rating, review.actual) == (REVIEW, 0.9, "positive")


@pytest.mark.parametrize("name", ["ferry", "night ferry (2019)"])
def test_a_text_is_explained_as_its_movies_page_has_it(site, name):
    [review] = load_profiles(site.root)["ferry"].reviews
    found = opinions(explain(REVIEW, site.root, movie=name))
    assert found == opinions(review)
    assert ("story", "The plot is dull", "positive", (), True) in found
    assert ("Mira Holt",) in [people for *_, people, _ in found]


def test_a_correction_for_one_review_leaves_other_texts_alone(site):
    [mention] = explain("Sadly the plot is dull.", site.root, movie="ferry").mentions
    assert mention.polarity == "negative"


@pytest.mark.parametrize(
    ("name", "message"),
    [("fery", "Did you mean 'ferry'"), ("Night Ferry", "ferry, remake"), ("secret", "held back")],
)
def test_a_name_that_gives_no_one_movie_is_refused(site, name, message):
    with pytest.raises(SiteError, match=message):
        explain(REVIEW, site.root, movie=name)


@pytest.mark.parametrize("texts", [REVIEW, pandas.DataFrame({"text": [REVIEW]})])
def test_one_string_or_a_whole_table_is_not_taken_for_a_list_of_texts(site, texts):
    with pytest.raises(ValueError, match="texts as a list, or as one column"):
        api.explain_all(texts, site.root)


def test_a_loop_opens_the_site_again_only_after_an_edit(site, monkeypatch):
    opened, open_site = [], api.open_site
    monkeypatch.setattr(api, "open_site", lambda *args: opened.append(args) or open_site(*args))

    def side():
        return explain("The plot is dull.", site.root).mentions[0].polarity

    assert ([side(), side(), side()], len(opened)) == (["negative"] * 3, 1)
    site.write({"corrections.toml": '[words]\ndull = "positive"'})
    assert (side(), len(opened)) == ("positive", 2)


def test_profiles_have_short_reprs_however_long_the_reviews_are(site):
    site.write({"reviews/ferry/b.md": "The music is wonderful. " * 500})
    profiles = load_profiles(site.root)
    movie = profiles["ferry"]
    shown = profiles, movie.aspects, movie.reviews, movie.mentions[0], explain(REVIEW, site.root)
    assert max(len(repr(value)) for value in shown) < 300
    assert repr(movie) == "<MovieProfile 'Night Ferry (2019)': 2 reviews, 3 aspects>"


def test_a_profiles_lists_are_rows_for_pandas(site):
    movie = load_profiles(site.root)["ferry"]
    aspects = pandas.DataFrame(movie.aspects.values()).set_index("aspect")
    assert aspects.loc["music", ["movie", "praised"]].tolist() == ["ferry", 1]
    reviews, mentions = pandas.DataFrame(movie.reviews), pandas.DataFrame(movie.mentions)
    joined = mentions.merge(reviews, left_on=["movie", "review"], right_on=["movie", "id"])
    assert joined["rating"].tolist() == [0.9] * 3


def test_a_profiles_figure_has_praise_on_the_right_and_fault_on_the_left(site):
    profiles = load_profiles(site.root)
    faulted, praised = profiles["remake"].figure().data
    assert faulted.y == ("Script and jokes",)
    assert (faulted.name, faulted.x, praised.x) == ("Faulted", (-1,), (0,))
    assert profiles["ferry"].figure().data[1].x == (1, 1, 1)

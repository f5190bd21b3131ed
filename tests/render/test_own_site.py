"""A writer's own site: their rating is the verdict, and their reviews link to each other."""

import re
from datetime import date

import feedparser
import pytest

from sitegen.build import build
from sitegen.model import Viewing
from tests.render.records import judged, profile, schema, words

JOKE = ("This film ruined my life.", "overall", -0.9), ("The score is lovely.", "music", 0.8)
FIVE_STARS = {"rating": 1.0, "rating_text": "5/5", "actual": "positive"}
MODEL_WORDS = re.compile("Predicted|predicted|Negative|SentiWordNet|Overall|Faulted|positive")


def test_the_models_verdict_and_its_pickers_are_in_a_closed_panel(movie):
    files = movie(profile(*[judged(*JOKE, **FIVE_STARS)] * 3), author="Sam")
    before, panel, after = re.split(
        r'(?s)(<details class="aside model-reading">.*?</details>)', files["index.html"]
    )
    assert "Predicted negative" in panel
    assert 'name="method"' in panel and 'name="profiler"' in panel
    assert "★★★★★" in before and "Music" in before
    assert not MODEL_WORDS.search(words(before + after) + words(files["profile.svg"]))


@pytest.mark.parametrize("rating", [FIVE_STARS, {}])
def test_no_list_shows_a_predicted_verdict(pages, rating):
    files = pages(profile(judged(*JOKE, **rating)), author="Sam")
    assert not MODEL_WORDS.search(words(files["index.html"]))
    assert "Negative" not in files["movies.js"]
    assert "against" not in words(files["aspects/overall/index.html"])


def test_an_aspects_page_shows_the_writers_sentence_but_no_spoiler(pages):
    secret = judged(("The killer sings badly.", "music", -0.8), spoiler=True)
    files = pages(profile(judged(*JOKE)), profile(secret, slug="other"), author="Sam")
    page = words(files["aspects/music/index.html"])
    assert "The score is lovely." in page
    assert "killer" not in page and "1 for" not in page


@pytest.mark.parametrize(
    ("ratings", "shown", "marked_up"),
    [
        ({"4/5": 0.8, "3/5": 0.6}, "3.5/5", (4, 5)),
        ({"A": 0.95, "B-": 0.65}, "B+", (9.5, 10)),
        ({"90%": 0.9, "60%": 0.6}, "75%", (90, 100)),
        ({"4/5": 0.8, "60%": 0.6}, "7.0/10", (4, 5)),
    ],
)
def test_ratings_keep_the_writers_scale(movie, ratings, shown, marked_up):
    reviews = [judged(*JOKE, rating_text=text, rating=share) for text, share in ratings.items()]
    files = movie(profile(*reviews), author="Sam")
    assert f'rated {shown}."' in files["index.html"]
    assert f"Rated {shown}" in files["profile.svg"]
    rating = schema(files)["review"][0]["reviewRating"]
    assert (rating["ratingValue"], rating["bestRating"]) == marked_up


def test_the_headline_rating_is_that_of_the_latest_viewing(movie):
    written_up_late = {"watched": date(2020, 1, 1), "day": date(2025, 1, 1)}
    first = judged(*JOKE, rating=0.4, rating_text="2/5", **written_up_late)
    files = movie(profile(first, judged(*JOKE, day=date(2024, 1, 1), **FIVE_STARS)), author="Sam")
    assert re.search(r'class="grade">.*?>(★+)<', files["index.html"])[1] == "★★★★★"
    assert "Rated 5/5" in files["profile.svg"]


def test_a_link_in_a_delivered_feed_leads_to_the_same_review_after_a_rewatch(pages, movie):
    old = judged(("First time.", None, 0), id="old", day=date(2020, 1, 1))
    new = judged(("Second time.", None, 0), id="new", day=date(2024, 1, 1))
    [entry] = feedparser.parse(pages(profile(old))["feed.xml"]).entries
    page = movie(profile(old, new))["index.html"]
    article = re.search(rf'(?s)id="{entry.link.split("#")[1]}".*?</article>', page)[0]
    assert "First time." in words(article)


def test_the_feeds_id_does_not_change_with_its_address(pages):
    film = profile(judged(*JOKE, day=date(2020, 1, 1)))
    feeds = [pages(film, base_url=url)["feed.xml"] for url in ("https://a.org/", "https://b.org/")]
    assert len({feedparser.parse(feed).feed.id for feed in feeds}) == 1


def test_a_feed_entry_is_updated_when_its_review_says_so(pages):
    edited = judged(*JOKE, day=date(2020, 1, 1), updated=date(2024, 5, 5))
    films = profile(edited), profile(judged(*JOKE, day=date(2022, 1, 1)), slug="newer")
    feed = feedparser.parse(pages(*films)["feed.xml"])
    days = [(entry.published[:10], entry.updated[:10]) for entry in feed.entries]
    assert days == [("2022-01-01", "2022-01-01"), ("2020-01-01", "2024-05-05")]
    assert feed.feed.updated[:10] == "2024-05-05"


def test_viewings_with_no_review_are_listed(movie):
    seen = (Viewing(date(2024, 3, 1), 0.8, "4/5", rewatch=True),)
    alone = movie(profile(viewings=seen), author="Sam")["index.html"]
    assert "Seen 1 March 2024 ★★★★ Rewatch" in words(alone)
    assert not re.search("0 reviews|no reviews yet|as JSON", alone)
    assert "Also seen" in movie(profile(judged(*JOKE), viewings=seen))["index.html"]


def test_movies_that_were_rated_but_not_reviewed_can_be_sorted_by_rating(pages):
    rated, unrated = Viewing(date(2024, 3, 1), 0.8, "4/5"), Viewing(date(2024, 3, 1))
    assert "Highest rated" in pages(profile(viewings=(rated,)), author="Sam")["index.html"]
    assert "Highest rated" not in pages(profile(viewings=(unrated,)), author="Sam")["index.html"]


def test_reviews_link_to_their_neighbours_and_to_those_that_link_to_them(site):
    def post(day, text, spoiler="false"):
        return f"---\ndate: 2024-01-{day}\nspoiler: {spoiler}\n---\n{text}\n"

    def links(slug, pattern):
        page = (site.output / "movies" / slug / "index.html").read_text(encoding="utf-8")
        return re.findall(pattern + r' href="../../movies/(\w+)/index.html#r-', page)

    site.write(
        {
            "sitegen.toml": 'author = "Sam"\nbase_url = "https://x.org/blog/"',
            "reviews/rain/a.md": post(10, "Wet, as [I said](/movies/rain/)."),
            "reviews/fog/a.md": post(11, "Better than [Rain](/movies/rain/)."),
            "reviews/snow/a.md": post(12, "It ends like [Rain](/movies/rain/).", "true"),
            "reviews/hail/a.md": post(13, "See [Rain](https://x.org/blog/movies/rain/)."),
            "reviews/sun/a.md": "No date, and [Rain](/movies/rain/) is better.",
        }
    )
    build(site.root)
    assert links("rain", "<li><a") == ["hail", "fog", "sun"]
    assert (links("fog", 'rel="prev"'), links("fog", 'rel="next"')) == (["rain"], ["snow"])
    assert links("rain", 'rel="prev"') == links("sun", 'rel="\\w+"') == []

    site.write({"reviews/mist/a.md": post(14, "Like [Fog](/movies/fog/).")})
    build(site.root)
    assert links("fog", "<li><a") == links("hail", 'rel="next"') == ["mist"]

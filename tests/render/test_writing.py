"""A movie with one or two reviews, and a site whose reviews are its owner's."""

import re
from io import BytesIO

import pytest
from PIL import Image

from sitegen.build import build
from sitegen.model import Cue
from sitegen.render.movie.markup import with_marks
from tests.render.records import judged, profile, schema, words

POOR = ("The songs are poor.", "music", -0.9)
POST = """---
summary: Rain at last
---
The music is *superb*, as [they say](https://example.org/a).[^1]

![A still](<a still.jpg>) ![](/img/top.jpg) ![](gone.png) ![](../../.hidden.jpg) ![](a.md)

[^1]: On vinyl, and [again](/movies/rain/#r1).
"""


def cover(page):
    return words(re.search(r'(?s)<div class="billing">.*?</div>', page)[0])


def test_the_cover_holds_the_writers_rating_and_headline_and_nothing_of_the_models(movie):
    fields = {"actual": "positive", "rating": 0.95, "rating_text": "A"}
    page = movie(profile(judged(POOR, summary="A joy", **fields)))["index.html"]
    assert cover(page) == "Film Grade A A joy"
    assert 'og:description" content="1 review of Film, rated A."' in page
    assert page.index("<article") < page.index("Praise and fault")
    assert not re.search(r"chart|histogram|gauge|Faulted for", page)
    assert "Rated positive Predicted negative from the text" in words(page)
    assert cover(movie(profile(judged(POOR)))["index.html"]) == "Film"


@pytest.mark.parametrize(("count", "author", "charted"), [(2, "", 0), (3, "", 1), (3, "Me", 0)])
def test_only_three_or_more_reviews_by_others_are_charted(movie, count, author, charted):
    page = movie(profile(*[judged(POOR)] * count), author=author)["index.html"]
    assert ('class="chart' in page) == charted


def test_the_owners_review_describes_its_page_to_search_engines(movie):
    files = movie(profile(judged(POOR, summary="A joy")), author="Me")
    assert 'og:description" content="A joy"' in files["index.html"]
    [review] = schema(files)["review"]
    assert (review["author"]["name"], review["name"]) == ("Me", "A joy")
    assert review["reviewBody"] == POOR[0]


def test_the_owners_review_is_published_whole_with_its_images(site):
    exif = Image.Exif()
    exif[271] = "SecretCamera"
    Image.new("RGB", (4, 4)).save(photo := BytesIO(), "JPEG", exif=exif)
    images = ["reviews/rain/a still.jpg", "content/img/top.jpg", ".hidden.jpg"]
    site.write({"sitegen.toml": 'author = "Me"', "reviews/rain/a.md": POST})
    outcome = build(site.write(dict.fromkeys(images, photo.getvalue())).root)

    folder = site.output / "movies/rain"
    page = (folder / "index.html").read_text(encoding="utf-8")
    assert '<em><mark class="up">superb</mark></em>' in page
    assert 'href="https://example.org/a"' in page
    assert 'href="../../movies/rain/index.html#r1"' in page
    assert 'class="footnotes"' in page
    assert re.findall(r'<img [^>]*src="../../movies/rain/images/(.*?)"', page) == [
        *("a%20still.jpg", "content/img/top.jpg", "gone.png")
    ]
    copies = list(folder.rglob("*.jpg"))
    assert len(copies) == 2
    assert not any(b"SecretCamera" in copy.read_bytes() for copy in copies)
    assert [w for w in outcome.warnings if "gone.png" in w.cause]

    build(site.write({"sitegen.toml": 'quotes = "full"'}).root)
    assert not list(folder.rglob("*.jpg"))


def test_marks_find_their_words_in_the_formatted_original():
    text = "Good grief. It isn't very good & that is that."
    html = '<p><a title="> very good">Good</a> grief. It isn’t <em>very</em> good &amp; that'
    marked = with_marks(f"{html} is that.</p>", text, [Cue(15, 30, -1)])
    assert re.findall(r'<mark class="down">(.*?)</mark>', marked) == ["isn", "t", "very", "good"]
    assert re.sub("</?mark[^>]*>", "", marked) == f"{html} is that.</p>"

import re
from html import escape

import pytest

from sitegen.model import Page, Review
from sitegen.render.content import review_html, to_html
from tests.render.records import voted


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("other.md#part", "../../guides/other/index.html#part"),
        ("../about.md", "../../about/index.html"),
        ("../index.md", "../../index.html"),
        ("../movies/Neon%20Monsoon.md", "../../movies/neon-monsoon/index.html"),
        ("/methods/", "../../methods/index.html"),
        ("/compare?pick=a", "../../compare/index.html?pick=a"),
        ("<café menu.pdf>", "../../guides/caf%C3%A9%20menu.pdf"),
        ("#top", "#top"),
        ("https://example.org/a.md", "https://example.org/a.md"),
        ("mailto:a@example.org", "mailto:a@example.org"),
    ],
)
def test_links_are_written_from_the_markdown_file(site, pages, written, published):
    site.write({"content/guides/start.md": f"[link]({written})"})
    assert f'<a href="{published}">link</a>' in pages()["guides/start/index.html"]


def test_an_introduction_is_shown_with_its_images(movie):
    introduction = Page(
        "content/movies/film.md", None, "# Film\n\n*Hello* ![A still](../img/a.png)"
    )
    page = movie(voted(music=(1, 0)), introduction=introduction)["index.html"]
    assert "<em>Hello</em>" in page
    assert 'src="../../img/a.png"' in page
    assert ">Film</h2>" not in page


def test_an_opening_heading_that_is_not_the_title_is_kept(movie):
    introduction = Page("content/movies/film.md", None, "# Why we love it")
    page = movie(voted(music=(1, 0)), introduction=introduction)["index.html"]
    assert ">Why we love it</h2>" in page


def test_titles_come_from_front_matter_then_heading_then_name(site, pages):
    site.write(
        {
            "content/a.md": "---\ntitle: Stated\n---\nText",
            "content/b.md": "# A *bold* headline\n\nText",
            "content/who-we-are.md": "Text",
            "content/deep/er.md": "Text",
        }
    )
    menu = re.search(r"(?s)<nav.*?</nav>", pages()["404.html"])[0]
    assert re.findall(r">([^<]+)</a>", menu)[-3:] == ["Stated", "A bold headline", "Who we are"]


def test_markdown_cannot_run_scripts(site, pages):
    site.write({"content/a.md": '<b onclick="x()">b</b><script>x()</script> [c](javascript:x())'})
    page = pages()["a/index.html"]
    assert "<b>b</b>" in page
    assert "x()" not in page


def test_a_base_url_adds_canonical_links_and_a_sitemap(site, pages, movie):
    site.write({"content/über.md": "Text"})
    film = voted(music=(1, 0))
    assert "sitemap.xml" not in pages(film)
    assert "canonical" not in movie(film)["index.html"]

    base = "https://example.org/films/"
    files = pages(film, base_url=base)
    assert {base, f"{base}movies/film/", f"{base}%C3%BCber/"} <= set(
        re.findall("<loc>(.*?)</loc>", files["sitemap.xml"])
    )
    assert f'canonical" href="{base}movies/film/"' in movie(film, base_url=base)["index.html"]
    assert files[".nojekyll"] == ""


def test_only_the_404_page_knows_the_base_path(pages):
    files = pages(voted(music=(1, 0)), base_url="https://example.org/films/")
    assert 'href="/films/static/theme.css"' in files["404.html"]
    rooted = [path for path, text in files.items() if re.search('(href|src)="/', text)]
    assert rooted == ["404.html"]


def page_html(markdown):
    return to_html(Page("content/a.md", None, markdown), "a/index.html", "A").replace("\n", "")


def whole(markdown, prefix="r1", image_address=lambda address: address, **fields):
    review = Review("a", "", markdown=markdown, **fields)
    return str(review_html(review, prefix, image_address)).replace("\n", "")


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("- a\n  - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("Best:\n- a", "<p>Best:</p><ul><li>a</li></ul>"),
        ("~~bad~~", "<s>bad</s>"),
        ("| Year |\n|--:|\n| 2024 |", '<td style="text-align:right">2024</td>'),
        ('<table><tr><td style="position:fixed">a', '<td style="">a'),
        ("a[^n]\n\n[^n]: Note", '<li id="fn1" class="footnote-item"><p>Note'),
        ("## Who we are", '<h2 id="who-we-are">'),
        ("Term\n: Meaning", "<dt>Term</dt><dd>Meaning</dd>"),
    ],
)
def test_markdown_as_people_write_it(markdown, html):
    assert html in str(page_html(markdown))


@pytest.mark.parametrize(
    "text",
    ["f**k this s**t", "** out of ****", "* out of 4", "I <3 <Parasite>", "x <a and b> y", ">90 m"],
)
def test_a_whole_review_keeps_what_only_looks_like_markup(text):
    assert whole(text) == f"<p>{escape(text)}</p>"


def test_a_whole_review_keeps_its_formatting_and_nothing_that_runs_or_restyles():
    html = whole('# Top\n\n    *Fine*\nActing\n\n<b class="card" onclick="x()">b</b><script>x()')
    assert html == "<h3>Top</h3><p><em>Fine</em><br>Acting</p><p><b>b</b></p>"


def test_two_reviews_on_a_page_keep_their_footnotes_apart():
    page = "".join(whole("a[^1]\n\n[^1]: Note", prefix) for prefix in ("r1", "r2"))
    ids = re.findall(r' id="(.*?)"', page)
    assert len(set(ids)) == 4
    assert sorted(re.findall(r'href="#(.*?)"', page)) == sorted(ids)


def test_a_reviews_images_and_links_are_readdressed():
    images = {"a.png": "img/1.png"}.get
    assert whole("![A](a.png)![B](b.png)", "r", images) == '<p><img src="img/1.png" alt="A"></p>'
    assert whole("[a](/old/)") == "<p><a>a</a></p>"
    assert 'href="https://e.org/old/"' in whole("[a](/old/)", url="https://e.org/new/")

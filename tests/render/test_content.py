import re

import pytest

from sitegen.model import Page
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
    assert re.findall(r">([^<]+)</a>", menu)[4:] == ["Stated", "A bold headline", "Who we are"]


def test_markdown_cannot_run_scripts(site, pages):
    site.write({"content/a.md": '<script>x()</script><b onclick="x()">b</b> [c](javascript:x())'})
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

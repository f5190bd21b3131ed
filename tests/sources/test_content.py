"""What content/ publishes."""

import pytest

from sitegen.build import build
from sitegen.errors import Report
from sitegen.model import Page
from sitegen.serve.loading import Loader
from sitegen.serve.rendering import has_file
from sitegen.sources import read_content


@pytest.fixture
def read(site):
    def read(files):
        site.write(files)
        content = read_content(site.root, report := Report())
        assert (report.errors, report.warnings) == ([], [])
        return content, {note.file.removeprefix("content/") for note in report.notes}

    return read


def test_pages(read):
    content, held = read({
        "content/index.md": "Home",
        "content/movies/fog.md": "Intro",
        "content/essays/a.md": "---\ntitle: 1917\n---\n\n*Essay*%%Secret%% `<!-- code -->`",
        "content/.git/config": "",
    })  # fmt: skip
    assert (content.home.markdown, list(content.introductions)) == ("Home", ["fog"])
    assert content.pages == (Page("content/essays/a.md", "1917", "*Essay* `<!-- code -->`"),)
    assert held == {"essays/a.md"}


def test_what_is_private_or_unused_is_held_back_and_named(read):
    unused = {"export.csv", "hidden.png", "soon.png", "movies/fog.png"}
    content, held = read({
        "content/about.md": "See export.csv. <!-- ![](hidden.png) --> ![](_drafts/a.png)",
        "content/soon.md": "---\npublishDate: 2999-01-01\n---\n![](soon.png)",
        "content/_drafts/a.md": "",
        "content/_drafts/a.png": "",
        "content/_notes/a.md": "",
        "content/series/_index.md": "---\ndraft: true\n---\n",
        "content/series/one.md": "",
        "content/movies/fog.md": "![](fog.png)",
        "reviews/Fog/movie.toml": "draft = true",
        **{f"content/{name}": "" for name in unused},
    })  # fmt: skip
    assert ([page.source for page in content.pages], content.assets) == (["content/about.md"], ())
    assert held == {"about.md", "soon.md", "_drafts/", "_notes/a.md", "series/", *unused}


@pytest.mark.parametrize(
    ("folder", "file", "text"),
    [("Fog", "Movie.toml", "draft = true"), ("Hidden", "a.md", "Good.")],
)
def test_the_images_in_a_held_back_movies_introduction_are_not_published(read, folder, file, text):
    content, _ = read({
        f"content/movies/{folder}.md": "![](still.png)",
        "content/movies/still.png": "",
        f"reviews/{folder}/{file}": text,
    })  # fmt: skip
    assert content.assets == ()


@pytest.mark.parametrize(
    "hiding",
    [
        {"reviews/Fog/a.md": "---\ndraft: true\n---\nGood."},
        {"corrections.toml": '[[review]]\nmovie = "Fog"\nreview = "a"\ndraft = true'},
    ],
)
def test_an_introductions_files_go_when_its_movies_last_review_is_held_back(site, hiding):
    site.write({
        "content/movies/Fog.md": "[A](own.txt) [B](both.txt)",
        "content/about.md": "[B](movies/both.txt)",
        "content/movies/own.txt": "",
        "content/movies/both.txt": "",
        "reviews/Fog/a.md": "Good.",
    })  # fmt: skip
    preview = Loader(site.root)
    assert has_file(preview.load()[0], "movies/own.txt")
    assert (build(site.root).output / "movies/own.txt").exists()

    outcome = build(site.write(hiding).root)

    assert [file.name for file in outcome.output.glob("movies/*")] == ["both.txt"]
    assert "content/movies/own.txt" in [note.file for note in outcome.notes]
    assert not has_file(preview.load(hiding)[0], "movies/own.txt")


def test_files_that_are_used_or_asked_for_by_name_are_published(read):
    wanted = [
        *("essays/a b.png", "img/b(1).png", "c.pdf", "d.png", "e.png", "f.png", "movies/fog.png"),
        *("logo.svg", "stills/fog.jpg", "fonts/a.woff2", "extra.css", "bg.png"),
        *("CNAME", "robots.txt", "favicon.ico", "static/any.zip", "google1.html"),
    ]
    content, held = read({
        **{f"content/{name}": "" for name in [*wanted, "img/unused.png"]},
        "sitegen.toml": 'base_url = "https://e.org/films"',
        "content/essays/a.md": "![](a%20b.png 'A') ![](/img/b(1).png) [c][1] <img src='../d.png'>"
        "![](<../e.png>) [f](https://e.org/films/f.png?v=1)\n\n[1]: ../c.pdf#page=2",
        "content/movies/fog.md": "![](fog.png)",
        "reviews/Fog/a.md": "",
        "templates/base.html": '<img src="{{ root }}logo.svg">'
        '<link href="{{ root ~ \'extra.css\' }}">'
        '<img src="{{ root }}stills/{{ movie.slug }}.jpg"><a href="/{{ path }}">',
        "templates/static/site.css": "src: url(../fonts/a.woff2)",
        "content/extra.css": "background: url('bg.png')",
    })  # fmt: skip
    assert sorted(content.assets) == sorted(f"content/{name}" for name in wanted)
    assert held == {"img/unused.png"}

import pickle

import pytest

from sitegen.errors import SiteError
from tests.render.records import voted


def test_a_template_can_extend_the_one_it_replaces(site, pages, movie):
    footer = '{% extends "default/base.html" %}{% block footer %}Ours alone{% endblock %}'
    site.write({"templates/base.html": "\ufeff" + footer})
    for page in (pages()["index.html"], movie(voted(music=(1, 0)))["index.html"]):
        assert "Ours alone" in page
        assert 'class="masthead"' in page


MOVIE_NAMES = {
    "movie": "slug title year director cast",
    "card": "reviews unread",
    "listing": "slug title year director cast poster reviews summary reception.words",
    "listing.standings.music": "praised faulted stance thin low high",
    "views[0]": "profiler figure unmentioned findings[0].aspect findings[0].quotes",
    "entries[0]": "number polarity methods disagrees excerpt deciding whole",
    "entries[0].review": "author date url rating_text actual spoiler",
    "comparison": "columns actual figure",
    "comparison.predictions[0]": "name counts right clear",
    "pager": "number pages nearby path_of(1)",
}


@pytest.mark.parametrize("reviews", [1, 3])
def test_both_layouts_of_a_movie_have_the_documented_blocks_and_names(site, movie, reviews):
    blocks = "title description head masthead footer scripts cover profile evidence reviews similar"
    names = ["own_pages", "per_page", "introduction", "mentioned", "charted", "histogram"]
    names += [f"{record}.{name}" for record, own in MOVIE_NAMES.items() for name in own.split()]
    uses = "".join(f"{{{{ {name} }}}}" for name in names)
    ours = [f"{{% block {name} %}}our {name}{uses}{{% endblock %}}" for name in blocks.split()]
    site.write({"templates/movie.html": '{% extends "default/movie.html" %}' + "".join(ours)})
    page = movie(voted(music=(reviews, 0)))["index.html"]
    assert [name for name in blocks.split() if f"our {name}" not in page] == []


def test_static_files_are_added_and_replaced_one_by_one(site, pages):
    assert "custom.css" not in pages()["index.html"]
    site.write(
        {
            "templates/static/custom.css": ":root { --accent: pink }",
            "templates/static/icon.svg": "<svg/>",
            "templates/static/.secret": "hidden",
        }
    )
    files = pages()
    assert files["index.html"].index("theme.css") < files["index.html"].index("custom.css")
    assert files["static/icon.svg"] == "<svg/>"
    assert "--praise:" in files["static/theme.css"]
    assert "static/.secret" not in files


def test_the_key_follows_templates_and_the_menu(site, theme):
    keys = [theme().key, pickle.loads(pickle.dumps(theme())).key]
    for file in ("templates/404.html", "content/about.md"):
        site.write({file: "Text"})
        keys.append(theme().key)
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("{% if %}", "not a valid template"),
        ("{{ sight.title }}", "'sight' is undefined"),
        ("{{ 1 / 0 }}", "division by zero"),
        ('{% include "../sitegen.toml" %}', "there is no template '../sitegen.toml'"),
        ('{% extends "404.html" %}', "default/"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(site, pages, mistake, cause):
    site.write({"templates/404.html": f"\n{mistake}", "sitegen.toml": ""})
    with pytest.raises(SiteError) as error:
        pages()
    assert str(error.value).startswith("templates/404.html:2: ")
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("link", "target"),
    [("templates/static/a.css", "static/a.css"), ("templates/static", "static"), ("templates", "")],
)
def test_a_symlink_cannot_bring_in_a_file_from_outside(site, new_site, theme, link, target):
    outside = new_site().write({"static/a.css": "private"})
    (site.root / link).parent.mkdir(parents=True, exist_ok=True)
    (site.root / link).symlink_to(outside.root / target)
    with pytest.raises(SiteError, match="outside the site"):
        theme()

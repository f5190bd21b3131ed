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

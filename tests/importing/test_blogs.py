"""Whole blogs, vaults and exports, as their tools lay them out."""

import io
import json
import zipfile

import pytest


def post(title, more="date: 2020-01-02", text="Open."):
    return f"---\ntitle: {title}\n{more}\n---\n{text}"


JEKYLL = {
    "_config.yml": """
exclude: [notes]
defaults:
  - scope: {path: _posts/later}
    values: {published: false}
""",
    "_posts/later/2020-01-02-a.md": post("Fog", "published: true"),
    "_posts/later/2020-01-02-b.md": post("Rain", text="Secret."),
    "_posts/_2020-01-02-c.md": post("Snow", text="Secret."),
    "notes/d.md": post("Hail", text="Secret."),
    "about.md": post("About", "", "Secret."),
}
HUGO = {
    "hugo.toml": "[cascade]\ndraft = true\n[cascade.target]\npath = '/later/**'",
    "content/posts/a.md": post("Fog"),
    "content/later/b.md": post("Rain", text="Secret."),
    "data/friends.json": json.dumps([{"name": "Al", "comment": "Secret."}]),
    "static/robots.txt": "Secret.",
}
PELICAN = {
    "pelicanconf.py": "DEFAULT_METADATA = {\n    'status': 'draft',\n}",
    "content/a.md": "Title: Fog\nSlug: a\nTags: a\n    b\nMood: Secret\nStatus: published\n\nOpen.",
    "content/b.md": "Title: Rain\n\nSecret.",
}
OBSIDIAN = {
    ".obsidian/app.json": "{}",
    "Films/Fog (1999).md": "rating:: 7/10\n\nOpen.",
    "Daily/2020-01-02.md": "Secret.",
    "Health/a.md": post("Doctor", text="Secret."),
    "Templates/Film.md": post("Film", "rating: 1/10", "Secret."),
}


@pytest.mark.parametrize("source", ["blog", "blog.zip"])
@pytest.mark.parametrize("files", [JEKYLL, HUGO, PELICAN, OBSIDIAN])
def test_a_whole_blog_gives_only_its_published_reviews(curator, files, source):
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(f"main/{path}", text)
    curator.write({f"blog/{path}": text for path, text in files.items()})
    curator.write({"blog.zip": zipped.getvalue()})
    curator.imports(source)
    assert curator.texts() == ["Open."]
    assert [title for title, _ in curator.read()] == ["Fog"]


def test_a_blogs_settings_also_hold_for_a_part_of_it(curator):
    curator.write({f"blog/{path}": text for path, text in JEKYLL.items()})
    assert "in _config.yml, 'published' is 'False'" in curator.imports("blog/_posts")
    curator.imports("blog/_posts/later/2020-01-02-b.md")
    assert curator.texts() == ["Open."]
    curator.imports("blog/notes")
    assert ("Hail", None) in curator.read()


def test_writing_in_a_format_that_we_do_not_read_is_reported(curator):
    curator.write({"in/a.md": post("Fog"), "in/b.rst": "Rain"})
    assert "in/b.rst: skipped: it is not in a format" in curator.imports("in")


def test_of_a_wordpress_export_only_posts_for_everybody_count(curator):
    item = "<item><title>Fog</title><encoded>{}</encoded><post_type>{}</post_type>{}</item>"
    meta = "<postmeta><meta_key>_jetpack_newsletter_access</meta_key><meta_value>{}</meta_value>"
    items = [
        item.format("One [members]Secret[/members]", "post", ""),
        item.format("Two", "film_review", meta.format("everybody") + "</postmeta>"),
        item.format("Secret", "post", meta.format("paid_subscribers") + "</postmeta>"),
        item.format("Secret too", "feedback", ""),
    ]
    curator.write({"a.xml": f"<rss><channel>{''.join(items)}</channel></rss>"})
    curator.imports("a.xml")
    assert curator.texts() == ["One", "Two"]


@pytest.mark.parametrize(
    ("title", "rating", "summary"),
    [
        ("Fog (1999) - 4/5", "4/5", None),
        ("Fog (1999) ★★★", "3/5", None),
        ("'Fog (1999): a patient film'", None, "a patient film"),
        ("Fog (1999) – Film Review", None, None),
    ],
)
def test_a_title_may_go_on_after_the_year(curator, title, rating, summary):
    curator.write({"a.md": post(title)})
    curator.imports("a.md")
    [review] = curator.read()["Fog", 1999]
    assert (review.rating_text, review.summary) == (rating, summary)


@pytest.mark.parametrize(
    "text", ["Title: Fog\nReview: Very good.", post("Fog", "review: Very good.", "")]
)
def test_a_review_among_the_keys_is_kept(curator, text):
    curator.write({"a.txt": text})
    curator.imports("a.txt")
    assert curator.only().text.endswith("Very good.")


@pytest.mark.parametrize(
    "text",
    [
        "[spoiler]It sinks.[/spoiler]",
        "{{< spoiler >}}It sinks.{{< /spoiler >}}",
        "> [!spoiler]\n> It sinks.",
    ],
)
def test_each_tools_spoiler_mark_folds_the_review(curator, text):
    curator.write({"a.md": post("Fog", text=f"{text}\n\n![](a.png)"), "a.png": "A"})
    curator.imports("a.md")
    assert (curator.only().text, curator.only().spoiler) == ("It sinks.", True)


def test_a_heading_with_a_year_names_the_film(curator):
    curator.write({"a.md": "# Fog (1999)\n\nOpen."})
    curator.imports("a.md")
    assert list(curator.read()) == [("Fog", 1999)]


def test_an_id_that_repeats_is_a_films(curator):
    curator.write({"a.csv": "id,review\n3,One\n3,Two\n5,Three\n5,Four"})
    assert "'id' names several movies" in curator.imports("a.csv", "--movie", "Fog", status=1)


def test_a_whole_vault_keeps_its_other_notes_though_files_name_the_films(curator):
    curator.write({"vault/.obsidian/app.json": "{}", "vault/Passwords.md": "Secret."})
    curator.write({"vault/Dune.md": "---\nyear: 1984\nrating: 4/5\n---\nGood."})
    assert "Passwords.md: skipped" in curator.imports("vault", "--movie-from", "file")
    assert curator.verdicts() == {("Dune", 1984): [("Good.", "positive")]}
    curator.imports("vault", "--posts", "all")
    assert curator.texts() == ["Good.", "Secret."]


@pytest.mark.parametrize("key", ["publish", "dg-publish"])
def test_a_vault_that_marks_its_public_notes_publishes_no_others(curator, key):
    curator.write({"vault/.obsidian/app.json": "{}", "vault/Films/Heat (1995).md": "Secret."})
    curator.write({"vault/Films/Dune (1984).md": f"---\n{key}: true\n---\nGood."})
    assert f"it lacks '{key}'" in curator.imports("vault/Films")
    assert curator.texts() == ["Good."]
    curator.imports("vault/Films", "--public", f"{key}=")
    assert curator.texts() == ["Good.", "Secret."]


def test_the_properties_of_a_notion_page_are_its_front_matter(curator):
    pages = {
        "Dune": "Rating: ⭐️⭐️⭐️⭐️\nSeen with: Secret\nStatus: Published\nYear: 1984\n\nGood.",
        "Heat": "Status: In progress\nYear: 1995\n\nSecret.",
        "Jaws": "Status: Published\nTags: Sea, Private\nYear: 1975\n\nSecret.",
        "Up (2009)": "Warning: sad.\n\nFine.",
    }
    for title, page in pages.items():
        curator.write({f"notion/{title} {'0a' * 16}.md": f"# {title}\n\n{page}\n"})
    curator.imports("notion")
    assert curator.verdicts() == {
        ("Dune", 1984): [("Good.", "positive")],
        ("Up", 2009): [("Warning: sad.\n\nFine.", None)],
    }


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        *((f"{label} Roma (2018)", None) for label in ("Crítica:", "Kritik –", "Critique :")),
        ("Recensione: «Roma» (2018)", None),
        ("Roma (2018) – Critique", None),
        ("Roma (2018) Review: Slow water", "Slow water"),
        ("‘Roma’ (2018) review – slow water", "slow water"),
    ],
)
def test_the_word_for_review_is_no_part_of_a_films_title(curator, title, headline):
    curator.write({"post.md": f'---\ntitle: "{title}"\n---\nGood.'})
    curator.imports("post.md")
    assert (list(curator.read()), curator.only().summary) == ([("Roma", 2018)], headline)

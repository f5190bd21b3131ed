"""Feeds and blogs' exports."""

from datetime import date


def rss(*items):
    names = ("letterboxd", "dc", "wp", "content", "excerpt")
    spaces = " ".join(f'xmlns:{name}="https://e.org/{name}/"' for name in names)
    return f"<rss {spaces}><channel><item>{'</item><item>'.join(items)}</item></channel></rss>"


def test_letterboxds_feed(curator):
    def item(title, guid, description):
        return f"""<title>{title}</title><guid>letterboxd-{guid}</guid>
        <link>https://e.org/{guid}</link>
        <pubDate>Sat, 4 Jan 2025 09:30:00 +1300</pubDate><dc:creator>Ann</dc:creator>
        <letterboxd:watchedDate>2025-01-03</letterboxd:watchedDate>
        <letterboxd:rewatch>Yes</letterboxd:rewatch><letterboxd:filmTitle>Fog</letterboxd:filmTitle>
        <letterboxd:filmYear>1999</letterboxd:filmYear>
        <letterboxd:memberRating>1.5</letterboxd:memberRating>
        <description><![CDATA[ <p><img src="p.jpg"/></p> {description} ]]></description>"""

    feed = rss(
        item("Fog, 1999 - ★½ (contains spoilers)", "review-1", "<p>It sinks.</p>"),
        item("Fog, 1999 - ★½", "watch-2", "<p>Watched on Friday January 3, 2025.</p>"),
        "<title>Best</title><guid>letterboxd-list-3</guid><description>A list</description>",
    )
    curator.write({"a.rss": feed})
    curator.imports("a.rss")
    [review] = curator.read()["Fog", 1999]
    assert (review.markdown, review.rating_text, review.author) == (
        "<p>It sinks.</p>",
        "1.5/5",
        "Ann",
    )
    assert (review.day, review.watched) == (date(2025, 1, 4), date(2025, 1, 3))
    assert (review.rewatch, review.spoiler, review.summary) == (True, True, None)

    curator.write(
        {
            "a.csv": "Name,Year,Letterboxd URI,Review,Watched Date\n"
            "Fog,1999,https://e.org/x,It sinks.,2025-01-03"
        }
    )
    assert "Added 0" in curator.imports("a.csv")


def test_a_wordpress_export(curator):
    def item(text, status="publish", kind="post", password=""):
        return f"""<title>Review: Fog (1999)</title>
        <content:encoded><![CDATA[{text}]]></content:encoded>
        <excerpt:encoded>In brief</excerpt:encoded><wp:post_date>2024-03-15 10:00:00</wp:post_date>
        <wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type><description/>
        <wp:post_password>{password}</wp:post_password><wp:comment_status>closed</wp:comment_status>
        <wp:postmeta><wp:meta_key>rating</wp:meta_key>
        <wp:meta_value>9/10</wp:meta_value></wp:postmeta>
        <wp:comment><wp:comment_content>A reader</wp:comment_content></wp:comment>"""

    hidden = [
        item("Secret", status) for status in ("draft", "private", "future", "pending", "trash")
    ]
    hidden += [item("Secret", password="hunter2"), item("About", kind="page")]
    text = '[caption id="1"]One[/caption]\nTwo\x0b<!-- wp:more --><!--more-->'
    curator.write({"a.xml": rss(item(text), *hidden)})
    output = curator.imports("a.xml")
    assert "6 held back" in output
    assert "hunter2" not in output
    [review] = curator.read()["Fog", 1999]
    assert (review.text, review.summary, review.date) == ("One\n\nTwo", "In brief", "2024-03-15")
    assert review.actual == "positive"


def test_an_atom_feed(curator):
    feed = """<?xml version="1.0" encoding="ISO-8859-2"?>
    <feed xmlns="http://www.w3.org/2005/Atom" xmlns:app="http://purl.org/atom/app#">
    <entry><title>Dům (1999)</title><id>tag:e.org,1</id><updated>2024-03-15T10:00:00Z</updated>
    <link rel="edit" href="https://e.org/edit"/><link href="https://e.org/1"/>
    <author><name>Ann</name><email>ann@e.org</email></author><summary>Very…</summary>
    <content type="xhtml">
    <div xmlns="http://www.w3.org/1999/xhtml">Very <em>good</em>.</div></content>
    </entry>
    <entry><title>Rain</title><content>Secret</content>
    <app:control><app:draft>yes</app:draft></app:control></entry></feed>"""
    curator.write({"a.atom": feed.encode("iso-8859-2", "xmlcharrefreplace")})
    curator.imports("a.atom")
    [review] = curator.read()["Dům", 1999]
    assert (review.text, review.url, review.author) == ("Very good.", "https://e.org/1", "Ann")
    assert curator.texts() == ["Very good."]


def test_a_jekyll_blog(curator):
    curator.write({
        "blog/_posts/2024-03-15-fog.html": "---\nmovie: Fog\ntitle: Lost at sea\n---\n"
        "<div>\n\n    <p>Good.</p></div>",
        "blog/_posts/b.md": "Title: Rain (1999)\nRating: 2/10\nActing: poor\n\nBad.",
        "blog/_layouts/post.html": "---\nlayout: default\n---\n{{ content }}",
        "blog/_site/index.html": "<p>Built.</p>",
    })  # fmt: skip
    assert "warning" not in curator.imports("blog")
    assert curator.verdicts() == {
        ("Fog", None): [("Good.", None)],
        ("Rain", 1999): [("Acting: poor\n\nBad.", "negative")],
    }
    [review] = curator.read()["Fog", None]
    assert (review.summary, review.date) == ("Lost at sea", "2024-03-15")

import os
import random
import re
import shutil
import signal
import time
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image

from sitegen.sources import read_config
from tests.edits import EDITS, cold_build, edit
from tests.serve.running import until

BASE = "/my films/"
FERRY = "/my%20films/movies/ferry/"


@pytest.fixture
def site(small_site):
    return small_site()


@pytest.fixture
def start(site, run_preview):
    site.write({"sitegen.toml": f'base_url = "https://example.org{BASE}"'})
    return lambda option="--watch": run_preview(site, option)


def test_it_serves_the_site_under_its_base_path_and_nothing_else(site, start):
    preview = start()
    site.write({"_site/.git/config": "secret", "secret.txt": "secret"})
    (site.output / "link.txt").symlink_to(site.root / "secret.txt")
    assert preview.get("/") == (302, "/my%20films/")
    assert preview.get(FERRY[:-1] + "?a=1") == (302, FERRY + "?a=1")
    assert "Night Ferry" in preview.get(FERRY)[1]
    not_found = preview.get("/my%20films/no/such/page")
    assert not_found[0] == 404
    assert not_found[1] == preview.get("/my%20films/404.html")[1]
    for path in ("../secret.txt", "%2e%2e/secret.txt", f"{site.root}/secret.txt", "link.txt"):
        assert preview.get(f"/my%20films/{path}") == not_found
    assert preview.get("/my%20films/.git/config") == preview.get("/movies/ferry/") == not_found
    assert preview.get(FERRY, Host="example.org")[0] == 403


def test_save_reload_break_and_recover_in_a_browser(site, start, new_page, expect):
    preview, page = start(), new_page(viewport={"width": 400, "height": 300})
    page.goto(f"http://127.0.0.1:{preview.port}{FERRY}")
    page.evaluate("scrollTo({top: 350, behavior: 'instant'})")

    site.write({"reviews/ferry/movie.toml": 'title = "Day Ferry"\nyear = 2019'})
    expect(page.locator("h1")).to_contain_text("Day Ferry")
    until(lambda: page.evaluate("scrollY") == 350)

    site.write({"reviews/ferry/movie.toml": 'title = "Day Ferry"\nyear = "<b>soon"'})
    expect(page.get_by_role("alert")).to_contain_text("reviews/ferry/movie.toml:2")
    expect(page.get_by_role("alert")).to_contain_text("<b>soon")
    expect(page.locator("h1")).to_contain_text("Day Ferry")

    site.write({"reviews/ferry/movie.toml": 'title = "Last Ferry"'})
    expect(page.locator("h1")).to_contain_text("Last Ferry")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert not site.output.exists()


def test_a_reload_keeps_panels_switches_and_a_longer_list(site, start, new_page, expect):
    site.write({f"reviews/film {n}/a.md": "The music is superb." for n in range(80)})
    preview, page = start(), new_page()
    page.goto(preview.origin + FERRY)
    panel = page.locator("details.finding:visible").last
    was_open = panel.evaluate("panel => panel.open")
    panel.locator("summary").first.click()
    site.write({"reviews/ferry/movie.toml": 'title = "Day Ferry"'})
    expect(page.locator("h1")).to_contain_text("Day Ferry")
    expect(panel).to_have_js_property("open", not was_open)

    site.write({"templates/404.html": '<!doctype html><input type="checkbox" id="a">one'})
    preview.shows("/nowhere", "one")
    page.goto(f"{preview.origin}/nowhere")
    page.check("#a")
    site.write({"templates/404.html": '<!doctype html><input type="checkbox" id="a">two'})
    expect(page.locator("body")).to_contain_text("two")
    expect(page.locator("#a")).to_be_checked()

    page.goto(f"{preview.origin}{BASE}?q=film")
    page.get_by_role("button", name="Show more").click()
    shown = page.locator("#results .cards > li").count()
    site.write({"sitegen.toml": f'title = "Renamed"\nbase_url = "https://example.org{BASE}"'})
    expect(page).to_have_title(re.compile("Renamed"))
    expect(page.locator("#results .cards > li")).to_have_count(shown)


def test_a_reload_keeps_a_longer_list_in_another_language(site, run_preview, new_page, expect):
    site.write({f"reviews/film {n}/a.md": "The music is superb." for n in range(80)})
    site.write({"sitegen.toml": 'language = "es"'})
    preview, page = run_preview(site, "--watch"), new_page()
    page.goto(f"{preview.origin}/?q=film")
    page.locator("#results button.more").click()
    shown = page.locator("#results .cards > li").count()
    site.write({"sitegen.toml": 'language = "es"\ntitle = "Renamed"'})
    expect(page).to_have_title(re.compile("Renamed"))
    expect(page.locator("#results .cards > li")).to_have_count(shown)


def test_an_open_page_follows_its_movie_and_shows_warnings(site, start, new_page, expect):
    preview, page = start(), new_page()
    page.goto(preview.origin + FERRY)
    site.write({"sitegen.toml": 'base_url = "https://example.org/other/"'})
    expect(page).to_have_url(f"{preview.origin}/other/movies/ferry/")
    (site.root / "reviews/ferry").rename(site.root / "reviews/boat")
    expect(page).to_have_url(f"{preview.origin}/other/movies/boat/")

    site.write({"reviews/boat/<b>.pdf": "x"} if os.name == "posix" else {"reviews/boat/b.pdf": "x"})
    expect(page.get_by_role("complementary", name="Preview")).to_contain_text(".pdf: skipped")

    site.write({"templates/movie.html": "<!doctype html><head><!-- </head><h1>Lost</h1></body>"})
    expect(page.locator("h1")).to_have_count(0)
    site.write({"templates/movie.html": "<h1>Found</h1>"})
    expect(page.locator("h1")).to_have_text("Found")


def test_each_kind_of_source_is_watched(site, start):
    preview = start()
    site.write({"reviews/new/a.md": "Fine."})
    assert preview.shows("/my%20films/movies/new/profile.json", '"a"')
    site.write({"reviews/new/b.md": "Bad."})
    assert preview.shows("/my%20films/movies/new/profile.json", '"b"')
    (site.root / "reviews/new").rename(site.root / "reviews/moved")
    assert preview.shows("/my%20films/movies/moved/profile.json", '"b"')
    site.write({"reviews/moved/c.md": "Good."})
    assert preview.shows("/my%20films/movies/moved/profile.json", '"c"')
    site.write({"elsewhere/a.md": "Fine."})
    (site.root / "elsewhere").rename(site.root / "reviews/brought")
    assert preview.shows("/my%20films/movies/brought/profile.json", '"a"')
    site.write({"reviews/brought/b.md": "Bad."})
    assert preview.shows("/my%20films/movies/brought/profile.json", '"b"')
    shutil.rmtree(site.root / "reviews/moved")
    until(lambda: preview.get("/my%20films/movies/moved/")[0] == 404)

    for text in ("Lost at sea", "Lost again"):  # in a folder that did not exist at the start
        site.write({"templates/404.html": text})
        assert preview.shows("/nowhere", text)
    site.write({"content/about.md": "We have moved."})
    assert preview.shows("/my%20films/about/", "We have moved.")
    site.write({"aspects.toml": '[aspects.music]\nlabel = "Tunes"'})
    assert preview.shows(FERRY, "Tunes")
    site.write({"sitegen.toml": 'title = "At the root"'})
    assert preview.shows("/", "At the root")


def test_linked_reviews_pages_and_templates_are_followed(site, start):
    shown_at = {
        "reviews/ferry/c.txt": FERRY,
        "content/news.md": "/my%20films/news/",
        "templates/404.html": "/nowhere",
    }
    (site.root / "templates").mkdir()
    for number, link in enumerate(shown_at):
        site.write({f"notes/{number}": "The music is superb."})
        (site.root / link).symlink_to(site.root / f"notes/{number}")
    preview = start()
    for number, path in enumerate(shown_at.values()):
        site.write({f"notes/{number}": "The music is dreadful."})
        assert preview.shows(path, "dreadful")


def test_a_poster_outside_the_watched_folders_is_followed(site, start):
    def paint(colour):
        Image.new("RGB", (20, 30), colour).save(site.root / "poster.png")

    paint("red")
    site.write({"reviews/ferry/movie.toml": 'poster = "../../poster.png"'})
    preview, poster = start(), f"{BASE}movies/ferry/poster.jpg"
    before = preview.download(poster)
    paint("blue")
    until(lambda: preview.builds > 1)
    assert before[0] == 200 and preview.download(poster) != before


def test_polling_sees_a_save_and_a_new_folder(site, start):
    preview = start("--poll")
    site.write({"reviews/ferry/c.txt": "The music is dreadful."})
    assert preview.shows(FERRY, "dreadful")
    site.write({"templates/404.html": "Lost at sea"})
    assert preview.shows("/nowhere", "Lost at sea")


def test_a_review_appears_when_its_embargo_ends(site, start):
    preview = start()
    soon = datetime.now(UTC) + timedelta(seconds=3)
    site.write(
        {"reviews/ferry/c.md": f"---\npublishDate: {soon:%FT%TZ}\n---\nThe music is dreadful."}
    )
    assert preview.shows(FERRY, "dreadful")
    assert datetime.now(UTC) >= soon.replace(microsecond=0)


@pytest.mark.parametrize("seed", [1, 2])
def test_after_random_edits_it_serves_what_a_cold_build_writes(
    site, run_preview, new_site, snapshot, seed
):
    preview, rng, earlier = run_preview(site, "--watch"), random.Random(seed), set()
    for _ in range(8):
        for path, text in rng.choices(EDITS, k=rng.randint(1, 4)):
            edit(site, path, text)
        built = snapshot(cold_build(site, new_site()))
        del built[".sitegen-manifest.json"]
        base = read_config(site.root).base_path
        for path, data in built.items():
            until(lambda: preview.download(base + path) == (200, data))  # noqa: B023
        for path in earlier - built.keys():
            until(lambda: preview.download(base + path)[0] in (302, 404))  # noqa: B023
        earlier |= built.keys()


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("reviews/ferry/a.md", "---\nrating: [\n---\nText", "reviews/ferry/a.md"),
        ("sitegen.toml", "titel = 1", "sitegen.toml:1"),
        ("content/about/index.md", "Again", "would both be published"),
        ("reviews/férry/a.md", "Fine.", "would both be published"),
        ("templates/base.html", "{% if %}", "templates/base.html:1"),
        ("templates/base.html", "{{ nothing.there }}", "templates/base.html:1"),
        ("templates/feed.xml", b"\x00\xff\xfe", "templates/feed.xml"),
    ],
)
def test_every_page_of_the_last_good_site_stays_up_after_a_mistake(
    site, start, snapshot, new_site, path, text, message
):
    preview = start()
    good = snapshot(cold_build(site, new_site()))
    site.write({path: text})
    assert preview.shows(FERRY, message)
    shutil.rmtree(site.root / ".sitegen-cache")
    for name in ("stats/index.html", "movies.js", "data/reviews.csv", "movies/orchard/index.html"):
        assert preview.download(BASE + name) == (200, good[name])
    assert until(
        lambda: any(line.startswith("error") and message in line for line in preview.lines)
    )


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("reviews/ferry/c.md", "---\ndraft: true\n---\nThe zebra music is dreadful."),
        ("sitegen.toml", f'quotes = "none"\nbase_url = "https://example.org{BASE}"'),
    ],
)
def test_what_is_hidden_leaves_a_page_whose_template_fails(site, start, path, text):
    def footer(words):
        template = '{% extends "default/base.html" %}{% block footer %}WORDS{% endblock %}'
        site.write({"templates/base.html": template.replace("WORDS", words)})

    site.write({"reviews/ferry/c.md": "The zebra music is dreadful."})
    footer("Our club")
    preview = start()
    footer("{{ nothing.there }}")
    assert preview.shows(FERRY, "templates/base.html:1")
    assert "zebra" in preview.get(FERRY)[1]
    site.write({path: text})
    until(lambda: "zebra" not in preview.get(FERRY)[1])
    assert "Our club" in preview.get(FERRY)[1]


def test_entries_for_a_renamed_movie_follow_their_quote_from_save_to_save(site, start):
    words = "The zebra music is truly superb"
    site.write({"corrections.toml": f'[[mention]]\nmovie = "old"\nquote = "{words}"\ndrop = true'})
    preview = start()
    assert preview.shows(FERRY, "there is no movie")
    site.write({"reviews/ferry/c.md": words})
    assert until(lambda: "there is no movie" not in preview.get(FERRY)[1])
    site.write({"reviews/ferry/c.md": "Fine."})
    assert preview.shows(FERRY, "there is no movie")


def test_a_bad_poster_is_reported_and_its_movies_page_stays_up(site, start):
    edit(site, "reviews/ferry/movie.toml", 'poster = "poster.png"')
    preview = start()
    site.write({"reviews/ferry/poster.png": "no image"})
    until(lambda: preview.builds == 2)
    assert preview.download(f"{BASE}movies/ferry/poster.jpg")[0] == 500
    assert "reviews/ferry/poster.png: " in preview.get(FERRY)[1]
    site.write({"sitegen.toml": "titel = 1"})
    assert preview.shows(FERRY, "titel")
    (site.root / "reviews/ferry/poster.png").unlink()
    assert preview.get(FERRY)[0] == 200


def test_only_the_curator_sees_the_words_of_an_error(site, start):
    preview = start()
    mark = '[[review]]\nmovie = "ferry"\nreview = "a"\nquote = "my hidden words"\ndraft = true'
    site.write({"corrections.toml": mark})
    assert preview.shows(FERRY, "my hidden words")
    page = preview.get(FERRY, **{"X-Forwarded-For": "192.0.2.7"})[1]
    assert "The site has a mistake" in page
    assert "my hidden words" not in page


def test_without_watch_a_mistake_stops_the_command(site):
    site.write({"templates/base.html": "{% if %}"})
    assert "templates/base.html:1" in site.run("serve", "--port", 0, status=1).stderr


def test_a_template_that_is_not_utf8_is_read(site, start):
    preview = start()
    site.write({"templates/feed.xml": "<feed>Café</feed>".encode("cp1252")})
    assert preview.shows("/my%20films/feed.xml", "Café")


def test_broken_links_are_reported_until_they_are_mended(site, start):
    site.write({"content/about.md": "[A](../movies/harbour/) [B](../people/ada-quill/)"})
    site.write({"content/movies/orchard.md": "[C](../../nowhere/)"})
    preview = start()
    assert sum("content/about.md: links to" in line for line in preview.lines) == 2
    assert "links to nowhere" in preview.get("/my%20films/movies/orchard/")[1]
    site.write(
        {"reviews/harbour/a.md": "Fine.", "reviews/ferry/movie.toml": 'cast = ["Ada Quill"]'}
    )
    until(lambda: "links to" not in preview.get(FERRY)[1])
    shutil.rmtree(site.root / "reviews/harbour")
    assert preview.shows(FERRY, "links to movies/harbour")


def test_one_save_is_one_build_and_noise_is_none(site, start, snapshot):
    preview = start()
    snapshot(site.root)
    site.write({f"reviews/ferry/{name}": "x" for name in (".a.md.swp", "a.md~", "4913", "#a.md#")})
    time.sleep(1)
    site.write({"reviews/ferry/a.md.tmp": "The cinematography is dazzling."})
    (site.root / "reviews/ferry/a.md.tmp").replace(site.root / "reviews/ferry/a.md")
    assert preview.shows(FERRY, "dazzling")
    time.sleep(1)
    assert preview.builds == 2


def test_a_thousand_files_at_once(site, start):
    preview = start()
    site.write({f"reviews/m{n % 20}/{n}.md": f"Good, take {n}" for n in range(1000)})
    assert until(lambda: any("1,003 reviews" in line for line in preview.lines))


def test_a_site_that_is_broken_at_the_start_recovers(site, start):
    site.write({"reviews/ferry/movie.toml": "title = "})
    preview = start()
    assert preview.shows(FERRY, "movie.toml:1")
    site.write({"reviews/ferry/movie.toml": 'title = "Mended"'})
    assert preview.shows(FERRY, "Mended")


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_a_busy_port_and_ctrl_c(site, start):
    preview = start()
    refusal = site.run("serve", "--port", preview.port, status=1).stderr
    assert refusal == f"error: Port {preview.port} is in use. Choose another with --port.\n"
    preview.process.send_signal(signal.SIGINT)
    assert preview.process.wait(timeout=30) == 0
    preview.reader.join()
    assert "Traceback" not in "".join(preview.lines)


def test_a_save_shows_after_the_cache_is_deleted_under_the_preview(site, start):
    preview = start()
    shutil.rmtree(site.root / ".sitegen-cache")
    site.write({"reviews/ferry/c.txt": "The costumes are dazzling.\n"})
    preview.shows(FERRY, "dazzling")
    assert "awful" in preview.get("/my%20films/movies/orchard/")[1]

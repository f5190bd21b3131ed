"""The search in the words of the reviews, and links that outlive newer reviews."""

import json
import re

import pytest
from playwright.sync_api import expect

from sitegen.build import build
from sitegen.render import pagefind
from tests.browser.conftest import serve, served

TEXT = "The <img src=x onerror=alert(1)> tag &amp; the zither are both fine."


@pytest.fixture(scope="module")
def archive(browser, new_site):
    files = {f"reviews/crowd/{n:02}.md": f"The harp is fine in scene {n}." for n in range(45)}
    files["reviews/東京 100%/a.txt"] = "---\nauthor: Zoë Quill\n---\n" + TEXT.replace("<", "&lt;")
    files["reviews/crowd/draft.md"] = "---\ndraft: true\n---\nA walrus plays the harp."
    yield from serve(new_site().write(files))


@pytest.mark.parametrize("by", ["touch", "firefox"])
def test_a_word_leads_to_its_review_and_back(visit, archive, by):
    page = visit(archive, "?q=zither", by=by)
    page.get_by_role("link", name="Search the words").click()
    expect(page.locator(".passages mark")).to_have_text("zither")
    expect(page.locator(".passages .teaser")).to_contain_text("<img src=x onerror=alert(1)>")
    page.locator(".passages a").click()
    expect(page.locator(".review:target")).to_contain_text("zither")
    page.go_back()
    expect(page.locator(".passages .byline")).to_have_text("Zoë Quill")


def test_authors_are_found_and_drafts_are_not(visit, archive):
    page = visit(archive, "search/", by="touch")
    for query, status in (
        ("zoe quill", "1 result"),
        ("walrus", "Nothing matches."),
        ("scenes", "45 results"),
        ("harpsichord", "Nothing matches."),
        ("zith", "1 result"),
        ("harp", "45 results"),
    ):
        page.get_by_role("searchbox").fill(query)
        expect(page.get_by_role("status")).to_have_text(status)
    page.get_by_role("button", name="Show more").tap()
    expect(page.locator(".passages li")).to_have_count(16)
    page.locator(".passages a").last.tap()
    expect(page.locator(".review:target")).to_be_visible()
    page.go_back()
    expect(page.locator(".passages li").nth(15)).to_be_in_viewport()


@pytest.fixture
def one_index_page(browser, site, monkeypatch):
    monkeypatch.setattr(pagefind, "_FEW_PAGES", 1)  # as on a site with thousands of reviews
    texts = "A dull harp.", "---\nauthor: Ann B. Lee\n---\nThe zither sings", "No more zither."
    build(site.write({f"reviews/film/{n}.md": text for n, text in enumerate(texts)}).root)
    with served(site) as address:
        yield address


def test_reviews_that_share_a_page_of_the_index_keep_their_own_links(one_index_page, visit):
    page = visit(one_index_page, "search/?q=zither")
    passages = page.locator(".passages .teaser")
    expect(passages).to_have_text([re.compile("^The zither sings"), re.compile("^No more zither")])
    page.locator(".passages a").last.click()
    expect(page.locator(".review:target")).to_contain_text("No more")


@pytest.fixture
def index_in_parts(browser, site, monkeypatch):
    monkeypatch.setattr(pagefind, "_LARGEST_PART", 100)  # as on a site with millions of words
    texts = [f"The harp is fine in scene {n}." for n in range(20)] + ["A dull harpsichord."]
    build(site.write({f"reviews/film/{n}.md": text for n, text in enumerate(texts)}).root)
    assert len(json.loads((site.output / "search/pagefind/parts.json").read_bytes())) > 2
    with served(site) as address:
        yield address


def test_an_index_in_parts_finds_each_review_once(index_in_parts, visit):
    page = visit(index_in_parts, "search/")
    for query, status in (
        ("harpsichord", "1 result"),  # The other parts have only its first letters.
        ("walrus", "Nothing matches."),
        ("scenes", "20 results"),
    ):
        page.get_by_role("searchbox").fill(query)
        expect(page.get_by_role("status")).to_have_text(status)
    for count in (16, 20):
        page.get_by_role("button", name="Show more").click()
        expect(page.locator(".passages li")).to_have_count(count)
    assert len(set(page.locator(".passages .teaser").all_inner_texts())) == 20


def test_from_disk_it_offers_the_search_by_title(visit, archive):
    page = visit(archive, "search/index.html?q=crowd", from_disk=True)
    expect(page.get_by_role("status")).to_contain_text("only on a web server")
    page.get_by_role("link", name="Search titles").click()
    expect(page.locator("#results h2")).to_have_text([re.compile("crowd", re.I)])


def test_an_old_link_follows_its_review_to_a_later_page(visit, archive):
    anchors = json.loads((archive.output / "movies/crowd/anchors.json").read_bytes())
    page = visit(archive, f"movies/crowd/#{[*anchors][-1]}")
    expect(page.locator(".review:target")).to_contain_text("scene 44")

"""What a reader does, by mouse and by keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.awkward import MARKUP

expect.set_options(timeout=30_000)  # plotly is slow to start on a busy machine


def press(target, by):
    """Click it, or reach it with the Tab key alone and press Enter."""
    if by == "mouse":
        return target.click()
    tab_to(target)
    return target.page.keyboard.press("Enter")


def tab_to(target):
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"the Tab key never reaches {target}")


def write(field, text, by):
    field.click() if by == "mouse" else tab_to(field)
    field.page.keyboard.type(text)


def choose(select, label, by):
    select.select_option(label=label) if by == "mouse" else write(select, label, by)


def profiles(site):
    return [json.loads(file.read_bytes()) for file in site.output.glob("movies/*/profile.json")]


def titles(page):
    return page.locator(".card:visible h2")


either_way = pytest.mark.parametrize("by", ["mouse", "keyboard"])


@either_way
def test_search_then_movie_then_evidence_then_methods(visit, films, by):
    page = visit(films)
    write(page.get_by_role("searchbox"), "ÁNDAZ 1994", by)
    expect(titles(page)).to_have_text(["Andaz Apna Apna"])
    press(titles(page).get_by_role("link"), by)
    expect(page.locator("h1")).to_have_text("Andaz Apna Apna")
    expect(page.locator(".drawn:visible")).to_have_count(2)

    chart, columns = page.locator(".chart.aspects:visible"), page.locator(".chart.columns")
    left, right = chart.bounding_box(), columns.bounding_box()
    assert left["x"] + left["width"] < right["x"]
    assert abs(left["y"] - right["y"]) < 20

    quotes = page.locator("#distilled-acting")
    expect(quotes).to_be_hidden()
    link = chart.get_by_role("link", name="Acting")
    if by == "mouse":
        row = chart.get_by_role("link").all_inner_texts().index("Acting")
        chart.locator(".trace").first.locator(".point").nth(row).click(force=True)
    else:
        press(link, by)
    expect(quotes.locator("mark").first).to_be_in_viewport()

    if by == "mouse":
        page.get_by_role("radio").last.check()
    else:
        tab_to(page.get_by_role("radio").first)
        page.keyboard.press("ArrowRight")
    expect(quotes).to_be_hidden()
    expect(page.locator(".by-2 .drawn")).to_be_visible()

    choose(page.get_by_label("Predicted by"), "Naive Bayes", by)
    film = next(film for film in profiles(films) if film["title"] == "Andaz Apna Apna")
    said = [review["methods"]["nb"] for review in film["reviews"]]
    counts = [str(said.count(side)) for side in ("positive", "neutral", "negative")]
    expect(columns.locator(".trace").last.locator("text")).to_have_text(counts)
    expect(page.get_by_text("Naive Bayes agrees with")).to_be_visible()


@either_way
def test_filters_are_kept_in_the_address(visit, films, by):
    def wins(film, aspect, side, other):
        score = film["aspects"].get(aspect, {side: 0, other: 0})
        more, fewer = score[side], score[other]
        return more > fewer and (not fewer or more >= max(2 * fewer, fewer + 2))

    wanted = [
        film["title"]
        for film in profiles(films)
        if wins(film, "music", "praised", "faulted")
        and not wins(film, "story", "faulted", "praised")
    ]
    page = visit(films)
    press(page.get_by_text("Filter by aspect"), by)
    choose(page.locator("[data-aspect=story]"), "Not bad", by)
    choose(page.locator("[data-aspect=music]"), "Good", by)
    expect(page).to_have_url(re.compile(r"\?not-bad=story&good=music$"))

    shared = visit(films, page.url.removeprefix(films.url))
    for each in (page, shared):
        expect(each.get_by_role("status")).to_contain_text(f"{len(wanted)} movies")
        assert set(titles(each).all_inner_texts()) <= set(wanted)
    press(shared.get_by_role("button", name="Clear"), by)
    expect(shared.get_by_role("status")).to_have_text("86 movies")
    expect(shared).to_have_url(films.url)


def test_sorting_reaches_every_film(visit, films):
    page = visit(films, "?sort=oldest")
    for _ in range(2):
        page.get_by_role("button", name="Show more").click()
    years = [int(text[:4]) for text in page.locator(".credits:visible").all_inner_texts()]
    assert years == sorted(film["year"] for film in profiles(films))

    page.get_by_label("Sort").select_option("aspect:music")
    best = visit(films, "aspects/music/").locator(".ranking a").first.inner_text()
    expect(titles(page).first).to_have_text(best)


def test_cards_from_the_script_match_those_from_the_build(visit, films):
    def cards(page, where):
        return {card.aria_snapshot() for card in page.locator(where).all()}

    page = visit(films, "?sort=title")
    for _ in range(2):
        page.get_by_role("button", name="Show more").click()
    built = cards(visit(films), "#listed .card")
    assert len(built) == 36
    assert built <= cards(page, "#results .card")


@either_way
def test_compare_up_to_four_at_a_shareable_address(visit, films, by):
    names = ["Vivah", "Tashan", "Darr", "Pinjar"]
    page = visit(films, "compare/")
    for name in names:
        write(page.get_by_role("searchbox"), name, by)
        press(page.locator(".offers button").first, by)
    expect(page.get_by_role("status")).to_contain_text("Four is the most")

    shared = visit(films, page.url.removeprefix(films.url))
    expect(shared.locator("thead a")).to_have_text(names)
    music = next(f for f in profiles(films) if f["title"] == "Vivah")["aspects"]["music"]
    cell = shared.locator("tr", has_text="Music").locator("td").first
    tally = f"{music['praised']} for, {music['faulted']} against"
    expect(cell.get_by_role("img")).to_have_accessible_name(tally)
    press(shared.get_by_role("button", name="Remove Tashan"), by)
    expect(shared.locator("thead a")).to_have_text(["Vivah", "Darr", "Pinjar"])


def test_a_ranking_leads_to_its_evidence(visit, films):
    page = visit(films, "aspects/music/")
    page.locator(".ranking a").first.click()
    expect(page.locator("#distilled-music")).to_be_in_viewport()


def test_the_site_works_from_disk(visit, awkward):
    page = visit(awkward, "index.html", from_disk=True)
    page.get_by_role("searchbox").fill("l'ete a lodz")
    expect(titles(page)).to_have_count(1)
    titles(page).get_by_role("link").click()
    page.get_by_role("link", name="Compare with another").click()
    page.locator(".offers button", has_text="onerror").click()
    page.locator("thead a").last.click()
    expect(page.locator(".drawn:visible")).to_have_count(2)


def test_markup_stays_text(visit, awkward):
    page = visit(awkward, "?q=onerror")
    expect(page.locator("#results h2")).to_have_text([MARKUP])
    page.locator("#results h2 a").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page).to_have_title(f"{MARKUP} · Film reviews")
    expect(page.locator("cite").first).to_contain_text(MARKUP)
    expect(page.locator(".chart.drawn").first).to_contain_text("<b>Music</b>")


def test_a_stale_address_still_gives_a_page(visit, awkward):
    page = visit(awkward, "compare/?pick=gone&pick=note&pick=note")
    expect(page.get_by_role("status")).to_contain_text("no longer on the site")
    expect(page.locator("thead a")).to_have_count(1)
    page = visit(awkward, "?sort=constructor&good=nothing")
    expect(titles(page)).to_have_count(3)

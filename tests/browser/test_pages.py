"""What holds for every kind of page."""

import json

import pytest
from playwright.sync_api import expect

FULL = "movies/andaz-apna-apna-1994/"  # 30 reviews
KINDS = [
    ("films", ""),
    ("films", "?q=a&good=music"),
    ("films", FULL),
    ("films", "aspects/"),
    ("films", "aspects/acting/"),
    ("films", "compare/"),
    ("films", "methods/"),
    ("awkward", ""),
    ("awkward", "404.html"),
    ("awkward", "about/"),
    ("awkward", "aspects/music/"),
    ("awkward", "compare/?pick=markup&pick=note&pick=foreign"),
    ("awkward", "movies/foreign/"),
    ("awkward", "movies/foreign/review-3.html"),
    ("awkward", "movies/markup/"),
    ("awkward", "movies/markup/page-2.html"),
    ("awkward", "movies/note/"),
]
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""
LAYOUT = """() => [...document.querySelectorAll("h2, .chart, footer")]
    .map((element) => element.getBoundingClientRect().toJSON())"""


def wait_for_charts(page):
    page.wait_for_load_state("networkidle")
    expect(page.locator(".chart:visible:not(.drawn)")).to_have_count(0, timeout=60_000)


@pytest.mark.parametrize(("name", "path"), KINDS)
def test_accessible_in_both_schemes_and_fits_a_phone(request, visit, axe, name, path):
    page = visit(request.getfixturevalue(name), path, width=360)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    wait_for_charts(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.evaluate(axe)
    assert page.evaluate(VIOLATIONS) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.evaluate(VIOLATIONS) == []

    charts = page.locator(".chart:visible").all()
    assert all(any(map(str.isdigit, chart.aria_snapshot())) for chart in charts)
    assert page.evaluate("'Plotly' in window") == bool(page.locator(".chart").count())


@pytest.mark.parametrize("width", [360, 1280])
def test_a_movie_is_readable_before_plotly_and_nothing_moves_after(visit, films, width):
    page, held = visit(films, "404.html", width=width), []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    with page.expect_request("**/plotly.min.js"):
        page.goto(films.url + FULL, wait_until="commit")
    bars = page.locator(".by-1 .aspects .bars")
    expect(bars.first).to_have_css("opacity", "1")
    plain = [bar.bounding_box() for bar in bars.locator(".up").all()]
    before = page.evaluate(LAYOUT)

    held[0].continue_()
    wait_for_charts(page)
    assert page.evaluate(LAYOUT) == before
    drawn = page.locator(".by-1 .aspects .trace").first.locator("path").all()
    boxes = [box for bar in drawn if (box := bar.bounding_box())["width"]]
    assert boxes == [pytest.approx(box, abs=1.5) for box in plain]


def test_without_javascript_every_figure_and_quote_is_there(visit, films):
    page = visit(films, FULL, java_script_enabled=False)
    record = json.loads((films.output / FULL / "profile.json").read_bytes())
    for radio, profiler in zip(page.get_by_role("radio").all(), record["profilers"], strict=True):
        radio.check()
        acting = record["profilers"][profiler]["acting"]
        row = page.locator(".aspects:visible li", has_text="Acting")
        expect(row.locator(".up")).to_have_text(str(acting["praised"]))
        page.locator("summary:visible", has_text="Acting").click()
        expect(page.locator(f"#{profiler}-acting q").first).to_be_visible()
    page.get_by_text("Every method’s figures").click()
    expect(page.get_by_role("rowheader", name="Naive Bayes")).to_be_visible()
    expect(page.get_by_role("combobox")).to_have_count(0)


def test_thirty_reviews_make_a_light_page(films):
    page = (films.output / FULL / "index.html").read_bytes()
    assert page.count(b"<article") == 30
    assert len(page) <= 150_000


def test_the_index_loads_its_search_data_only_when_asked(visit, films):
    page = visit(films)
    loaded = "performance.getEntriesByType('resource').some(({name}) => name.endsWith('movies.js'))"
    assert not page.evaluate(loaded)
    page.get_by_role("searchbox").fill("darr")
    expect(page.locator("#results")).to_be_visible()
    assert page.evaluate(loaded)


def test_print_shows_folded_quotes_but_not_spoilers(visit, awkward):
    page = visit(awkward, "movies/markup/")
    page.emulate_media(media="print")
    shown = "(all) => all.map((element) => element.checkVisibility())"
    assert all(page.locator(".by-1 .quotes > li > q").evaluate_all(shown))
    assert set(page.locator(".spoiler blockquote").evaluate_all(shown)) == {False}
    expect(page.get_by_role("navigation")).to_have_count(0)

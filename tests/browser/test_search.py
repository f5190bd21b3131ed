"""Finding a movie on the index."""

import pytest
from playwright.sync_api import expect

FOUND = {
    "pakezah": ["Pakeezah"],
    "PAKEEZHA": ["Pakeezah"],
    "Shahrukh Khan": ["Karan Arjun"],
    "sharukh kahn": ["Karan Arjun"],
    "fast and furious": ["The Fast and the Furious", "Fast & Furious 6"],
    "fast furious six": ["Fast & Furious 6"],
    "rocky 2": ["Rocky II"],
    "rocky 2006": ["Rocky Balboa"],
    "spiderman": ["Spider-Man"],
    "千尋": ["千と千尋の神隠し"],
    "?": ["?"],
    "kajol salman khan": ["Karan Arjun"],
    "salman kapoor": [],
    "constructor": [],
}


def titles(page):
    return page.locator("#results .card h2")


def test_search_forgives_but_does_not_join_two_names(visit, blog):
    page = visit(blog)
    for query, wanted in FOUND.items():
        page.get_by_role("searchbox").fill(query)
        expect(titles(page), query).to_have_text(wanted)


def test_a_card_says_why_it_was_found(visit, blog):
    page = visit(blog, "?q=stalone")
    expect(page.locator(".why")).to_have_text(["With Sylvester Stallone"] * 2)
    expect(page.get_by_role("status")).to_have_text("2 movies with a near spelling")
    page.get_by_role("searchbox").fill("rocky")
    expect(page.locator(".why:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("sort=title", ["?", "The Apartment", "Fast & Furious 6"]),
        ("sort=earliest", ["Zulu Outing 48", "Zulu Outing 47", "Zulu Outing 46"]),
        ("sort=rating", ["Rocky II", "The Fast and the Furious", "Pakeezah"]),
        ("sort=lowest&genre=drama", ["Karan Arjun", "Zulu Outing 14", "Zulu Outing 24"]),
        ("tag=35mm&bad=music", ["千と千尋の神隠し", "Zulu Outing 26", "Zulu Outing 44"]),
    ],
)
def test_orders_and_filters(visit, blog, query, first):
    page = visit(blog, f"?{query}")
    expect(titles(page).first).to_be_in_viewport()
    assert titles(page).all_inner_texts()[:3] == first


@pytest.mark.parametrize("path", ["?q=rocky", "compare/"])
@pytest.mark.parametrize("trouble", ["slow to load", "could not be loaded"])
def test_a_slow_or_failed_load_says_so_and_can_be_retried(browser, blog, path, trouble):
    with browser.new_page() as page:
        page.clock.install()
        page.route("**/movies.js", lambda route: trouble == "slow to load" or route.abort())
        page.goto(blog.url + path, wait_until="commit")
        if trouble == "slow to load":
            expect(page.get_by_role("status")).to_have_text("Loading the list…")
            page.clock.fast_forward(6000)
        expect(page.get_by_role("status")).to_contain_text(trouble)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#results h2, .offers button").first).to_contain_text("Rocky II")
        expect(page.get_by_role("button", name="Try again")).to_be_hidden()

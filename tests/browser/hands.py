"""The ways in which a reader works a page. `visit(site, path, by=by)` opens it to suit."""

import pytest

every_way = pytest.mark.parametrize("by", ["mouse", "keyboard", "touch", "firefox"])

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, input")]
    .filter((each) => each.checkVisibility() && !each.matches(".skip"))
    .filter((each) => getComputedStyle(each).display !== "inline")
    .map((each) => each.matches(".card h2 a") ? each.offsetParent : each) // It covers its card.
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""


def small_targets(page):
    """The controls and links under 44 px either way. A link inside a line of text is exempt."""
    return page.evaluate(SMALL_TARGETS)


def press(target, by):
    """Tap it, click it, or reach it with the Tab key alone and press Enter."""
    if by == "keyboard":
        tab_to(target)
        target.page.keyboard.press("Enter")
    elif by == "touch":
        target.tap()
    else:
        target.click()


def tab_to(target):
    for _ in range(200):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"the Tab key never reaches {target}")


def write(field, text, by):
    tab_to(field) if by == "keyboard" else press(field, by)
    field.page.keyboard.type(text)


def choose(select, label, by):
    write(select, label, by) if by == "keyboard" else select.select_option(label=label)

import json
import re
import time
from pathlib import Path

import pytest
from werkzeug.exceptions import Forbidden
from werkzeug.test import EnvironBuilder

from sitegen.build import with_profiles
from sitegen.model import DISTILLED
from sitegen.profiles.consensus import is_checked
from sitegen.serve.desk import DESK, Desk
from sitegen.serve.state import PreviewState, Snapshot
from tests.serve.running import until
from tests.site.test_marks import draft, flip

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
OWN_WORDS = "# Mine.\n"
FILES = {
    "reviews/ferry/movie.toml": 'title = "Night <b>Ferry"\ncast = ["Ann Pike", "Bo <i>Lund"]',
    "reviews/ferry/a.md": "---\nrating: 2/10\n---\nThe music is superb. We went 😀 on Sunday.",
    "reviews/ferry/b.md": "---\nrating: 2/10\n---\nThe plot is dull.",
    "reviews/orchard/a.md": "---\nrating: 2/10\n---\nThe script is awful.",
    "corrections.toml": OWN_WORDS,
}
UNTOUCHED = {"music": 1, "story": -1, "reviews": ["a", "b"]}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def site(new_site):
    return new_site().write(FILES)


def published(preview):
    profile = json.loads(preview.get("/movies/ferry/profile.json")[1])
    scores = {aspect: figures["score"] for aspect, figures in profile["aspects"].items()}
    return scores | {"reviews": sorted(re.sub(r"-\d", "", r["id"]) for r in profile["reviews"])}


def corrections(site):
    return (site.root / "corrections.toml").read_text("utf-8")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        if key in "am":
            page.wait_for_selector("#chooser[open]")
        if key == "h":
            page.wait_for_selector("#who[open]")


def tap(page, *names):
    for name in names:
        scope = page.locator("#chooser") if page.locator("#chooser").is_visible() else page
        scope.get_by_role("button", name=name, exact=True).tap()
        if name in ("Add", "Move"):
            page.wait_for_selector("#chooser[open]")


def double_tap(page, where):
    """Tap twice, a tenth of a second apart by the events' own clock on any machine."""
    devtools, now = page.context.new_cdp_session(page), time.time()
    for n, kind in enumerate(["touchStart", "touchEnd"] * 2):
        touches = [where] if kind == "touchStart" else []
        event = {"type": kind, "touchPoints": touches, "timestamp": now + n / 20}
        devtools.send("Input.dispatchTouchEvent", event)


def pick(page, words):
    """Choose the row of the list that has these words. A phone has to open the list first."""
    page.wait_for_selector("#list li", state="attached")
    if not page.locator("#list").is_visible():
        page.get_by_role("button", name="Lists").click()
    page.locator("#list button", has_text=words).click()


# Each action's keys and buttons, what the desk then says, and what the site then publishes.
ACTIONS = [
    (["c"], ["Confirm"], "Confirmed", UNTOUCHED),
    (["f"], ["Flip"], "now has 0 for and 1 against", UNTOUCHED | {"music": -1}),
    (
        ["q"],
        ["Move", "Design and locations"],
        "Moved",
        {"design": 1, "story": -1, "reviews": ["a", "b"]},
    ),
    (["x"], ["Drop"], "Dropped", {"story": -1, "reviews": ["a", "b"]}),
    (
        ["a", "ArrowRight", "f", "2"],
        ["Add", "Later sentence", "Praise", "Acting"],
        "Added",
        UNTOUCHED | {"acting": 1},
    ),
    (["s"], ["Spoiler"], "folded as a spoiler", UNTOUCHED | {"reviews": ["b", "spoiler"]}),
    (["d"], ["Draft"], "off the site", {"story": -1, "reviews": ["b"]}),
]


@pytest.mark.parametrize("by_touch", [False, True], ids=["keys", "touch"])
def test_each_action_shows_and_is_undone(site, run_preview, new_page, expect, snapshot, by_touch):
    preview = run_preview(site) if by_touch else run_preview(site, "--watch")
    page = new_page(**PHONE) if by_touch else new_page()
    page.goto(f"{preview.origin}/movies/ferry/")
    page.get_by_role("link", name="Check the opinions").click()
    expect(page.locator("h1")).to_contain_text("Night <b>Ferry")
    pick(page, "music is")
    written = snapshot(site.root / "reviews"), OWN_WORDS

    for keys, buttons, message, expected in ACTIONS:
        expect(page.locator("#card")).to_contain_text("Against the review’s 2/10")
        tap(page, *buttons) if by_touch else press(page, *keys)
        expect(page.locator("#status")).to_contain_text(message)
        assert corrections(site).startswith(OWN_WORDS)
        assert (corrections(site) == OWN_WORDS) == (keys in (["s"], ["d"]))
        until(lambda expected=expected: published(preview) == expected)

        tap(page, "Undo") if by_touch else press(page, "u")
        expect(page.locator("#status")).to_have_text("Undone.")
        assert (snapshot(site.root / "reviews"), corrections(site)) == written
        until(lambda: published(preview) == UNTOUCHED)


def test_every_action_outlasts_a_restart(site, run_preview, new_page, expect, snapshot):
    lines = ["The acting is superb.", "The script is awful.", "The direction is brilliant."]
    site.write({f"reviews/ferry/{n}.md": line for n, line in enumerate(lines)})
    preview, page = run_preview(site), new_page()
    page.goto(f"{preview.origin}{DESK}?movie=ferry")
    steps = [
        ("acting is", ["c"], "Confirmed"),
        ("script is", ["f"], "Flipped"),
        ("direction is", ["8"], "Moved"),
        ("plot is", ["d"], "off the site"),
        ("music is", ["s"], "spoiler"),
        ("music is", ["x"], "Dropped"),
    ]
    for words, keys, message in steps:
        page.locator("#list button", has_text=words).click()
        press(page, *keys)
        expect(page.locator("#status")).to_contain_text(message)
    page.locator("#list button", has_text="music is").click()
    expect(page.locator("#review .current").first).to_contain_text("music")
    page.get_by_text("on Sunday").evaluate(
        "span => getSelection().setBaseAndExtent(span.firstChild, 11, span.firstChild, 20)"
    )
    press(page, "a", "9")
    expect(page.locator("#status")).to_contain_text("Added")
    assert 'quote = "on Sunday"' in corrections(site)

    # An open desk reloads itself after a restart, which would race with a reload from here.
    desk = page.url
    page.goto("about:blank")
    preview.stop()
    preview = run_preview(site, port=preview.port)
    page.goto(desk)
    states = page.locator("#list small")
    expect(states).to_have_count(5)
    assert sorted(states.all_inner_texts()) == [
        "Added",
        "Confirmed",
        "Corrected",
        "Corrected",
        "Dropped",
    ]
    expect(page.locator("#left")).to_have_text("0 left, 0 doubtful")
    kept = {"acting": 1, "script": 1, "effects": 1, "editing": -1}
    assert published(preview) == kept | {"reviews": ["0", "1", "2", "spoiler"]}
    assert not any(b"__sitegen__" in data for data in snapshot(site.output).values())

    press(page, "u")
    expect(states).to_have_count(4)


def test_the_whole_sites_queue_a_second_tab_and_an_editor(site, run_preview, new_page, expect):
    preview, page, other = run_preview(site, "--watch"), new_page(), new_page()
    page.goto(preview.origin + DESK)
    other.goto(f"{preview.origin}{DESK}?movie=ferry")
    expect(page.locator("#left")).to_contain_text("Whole site: 3 left")
    expect(page.locator("h1")).to_contain_text("Ferry")
    press(page, "c", "c")
    expect(page.locator("h1")).to_contain_text("orchard")
    expect(page.locator("#left")).to_contain_text("Whole site: 1 left")
    expect(other.locator("#left")).to_have_text("0 left, 0 doubtful")

    site.write({"corrections.toml": "[[mention]\n"})
    expect(page.get_by_role("alert")).to_contain_text("corrections.toml:1")
    press(page, "c")
    expect(page.locator("#status")).to_contain_text("not valid TOML")
    assert corrections(site) == "[[mention]\n"


def test_a_flip_that_is_outvoted_says_so_and_goes_to_its_rival(site, run_preview, new_page, expect):
    site.write({"reviews/orchard/a.md": "The music is superb. The songs are wonderful."})
    page = new_page()
    page.goto(f"{run_preview(site).origin}{DESK}?movie=orchard")
    page.locator("#list button", has_text="music is").click()
    press(page, "f")
    expect(page.locator("#status")).to_contain_text("A review is one voice")
    expect(page.locator("#card")).to_contain_text("The songs are wonderful")


def test_reset_takes_back_an_earlier_action(site, run_preview, new_page, expect):
    page = new_page()
    page.goto(f"{run_preview(site).origin}{DESK}?movie=orchard")
    expect(page.locator("#card")).to_contain_text("The script is awful")
    press(page, "x", "ArrowRight")
    expect(page.locator("#card")).to_contain_text("Dropped")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#left")).to_contain_text("1 left")
    assert corrections(site) == OWN_WORDS


@pytest.fixture
def open_desk(site, run_preview, new_page):
    """Starts the preview and opens the ferry's desk on a phone. Gives the preview and the page."""

    def start(query="?movie=ferry", options=PHONE):
        preview, page = run_preview(site, "--watch"), new_page(**options)
        page.goto(f"{preview.origin}{DESK}{query}")
        return preview, page

    return start


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "touch"])
def test_a_double_click_acts_once(site, open_desk, expect, options):
    _, page = open_desk(options=options)
    pick(page, "music is")
    expect(page.locator("#card")).to_contain_text("music is")
    page.get_by_text("on Sunday").click()
    page.wait_for_selector("#chooser[open]")
    page.locator("#aspects button").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#chooser")).to_be_visible()
    page.keyboard.press("Escape")

    box = page.get_by_role("button", name="Drop").bounding_box()
    where = {"x": box["x"] + 9, "y": box["y"] + 9}
    if options:
        double_tap(page, where)
    else:
        page.mouse.dblclick(**where)
    expect(page.locator("#status")).to_contain_text("Dropped")
    page.keyboard.press("s")  # Actions are saved in order, so none is pending after this one.
    expect(page.locator("#status")).to_contain_text("spoiler")
    assert corrections(site).count("[[mention]]") == corrections(site).count("drop = true") == 1


def test_a_draft_stays_in_view_so_a_second_press_puts_it_back(site, open_desk, expect):
    _, page = open_desk()
    pick(page, "music is")
    press(page, "d")
    expect(page.locator("#card")).to_contain_text("This review is a draft")
    expect(page.locator("#review")).to_contain_text("on Sunday")
    press(page, "d")
    expect(page.locator("#status")).to_contain_text("back on the site")
    expect(page.locator("#card")).to_contain_text("music is")
    tap(page, "Draft", "Skip")
    expect(page.locator("#card")).to_contain_text("plot is")
    assert (site.root / "reviews/ferry/b.md").read_text("utf-8") == FILES["reviews/ferry/b.md"]


def test_adding_by_a_tap_keeps_the_place(site, open_desk, expect):
    filler = "We sat in row nine.\n\n" * 40
    site.write({"reviews/ferry/a.md": f"The music is superb.\n\n{filler}We went on Sunday."})
    _, page = open_desk()
    pick(page, "music is")
    page.get_by_text("on Sunday").tap()
    page.wait_for_selector("#chooser[open]")
    scrolled = page.locator("#review").evaluate("pane => pane.scrollTop")
    page.locator("#aspects button", has_text="Acting").press("Enter")
    expect(page.locator("#status")).to_contain_text("Added")
    expect(page.locator("#card")).to_contain_text("music is")
    assert page.locator("#review").evaluate("pane => pane.scrollTop") == scrolled > 0


def test_every_row_can_be_reached_and_the_checked_ones_listed(site, open_desk, expect):
    rows = "".join(f"The acting is superb in part {n}.\n" for n in range(210))
    site.write({"reviews/ferry/many.csv": f"review\n{rows}"})
    _, page = open_desk()
    tap(page, "Lists", "Later", "Later")
    expect(page.locator("#pager")).to_contain_text("201–212 of 212")
    words = page.locator("#list .words").last.inner_text()
    page.locator("#list button").last.tap()
    tap(page, "Confirm")
    expect(page.locator("#status")).to_contain_text("Confirmed")
    tap(page, "Lists")
    page.get_by_label("Opinions to list").select_option("checked")
    expect(page.locator("#list .words")).to_have_text([words])


def test_the_consensus_has_a_short_queue(site, open_desk, expect):
    site.write({f"reviews/ferry/{n}.md": f"The music is superb in part {n}." for n in range(3)})
    _, page = open_desk()
    tap(page, "Lists", "Check the 4 opinions behind this")
    for left in (4, 3, 2, 1):
        expect(page.locator("#left")).to_have_text(f"Behind the consensus: {left} left")
        expect(page.locator("#card")).to_contain_text("Music")
        press(page, "c")
    expect(page.locator("#card")).to_contain_text("Every opinion behind the consensus is checked")
    assert page.url.endswith("?movie=ferry&queue=consensus")
    assert is_checked(
        with_profiles(site.root, lambda _, library, __: library.profile("ferry").load()), DISTILLED
    )


def test_a_refused_undo_is_not_offered_again_after_a_reload(site, open_desk, expect):
    _, page = open_desk(options={})
    pick(page, "music is")
    press(page, "f")
    expect(page.locator("#status")).to_contain_text("Flipped")
    site.write({"corrections.toml": OWN_WORDS})
    press(page, "u")
    expect(page.locator("#status")).to_contain_text("changed elsewhere")
    page.reload()
    pick(page, "music is")
    press(page, "u")
    expect(page.locator("#status")).to_have_text("There is nothing to undo.")


def test_who_an_opinion_is_about(site, open_desk, expect):
    site.write({"reviews/ferry/b.md": "Ann Pike gives a superb performance."})
    preview, page = open_desk()
    pick(page, "Ann Pike")
    expect(page.locator("#card h2")).to_contain_text("for Ann Pike")
    tap(page, "Who")
    page.get_by_label("Ann Pike").uncheck()
    page.get_by_label("Bo <i>Lund").check()
    tap(page, "Save")
    expect(page.locator("#status")).to_contain_text("now about Bo <i>Lund")
    preview.shows("/data/mentions.csv", "Bo <i>Lund")


def test_a_mark_that_stops_the_build_is_reattached_or_removed(site, open_desk, expect):
    typo = draft("old", "The musik is superb. We went 😀 on Sunday.", "ferry")
    site.write({"corrections.toml": typo + draft("gone", "Great.", "ferry")})
    preview, page = open_desk("")
    expect(page.locator("#repair")).to_contain_text("has no review 'old'")
    expect(page.get_by_label("What the entry is about")).to_have_value("a")
    tap(page, "Reattach")
    expect(page.locator("#repair")).to_contain_text("has no review 'gone'")
    tap(page, "Remove")
    expect(page.locator("#repair")).to_be_hidden()
    until(lambda: preview.get("/movies/ferry/profile.json")[0] == 200)
    assert published(preview)["reviews"] == ["b"]
    assert "[[review]]" not in corrections(site)


def test_an_editors_stale_save_is_noticed(site, open_desk, expect):
    _, page = open_desk()
    pick(page, "music is")
    press(page, "f")
    expect(page.locator("#status")).to_contain_text("Flipped")
    site.write({"corrections.toml": f"{OWN_WORDS}# More.\n"})
    expect(page.locator("#lost")).to_contain_text("1 change that you saved here is gone")
    tap(page, "Restore")
    expect(page.locator("#lost")).to_be_hidden()
    assert "# More.\n\n[[mention]]" in corrections(site)


def test_the_desk_is_accessible(site, run_preview, new_page):
    if not AXE.is_file():
        pytest.skip("needs axe-core: run npm ci")
    site.write({"corrections.toml": flip("long gone", "ferry")})
    address = f"{run_preview(site).origin}{DESK}?movie=ferry"
    for options in ({}, PHONE | {"color_scheme": "dark"}):
        page = new_page(**options)
        page.goto(address)
        page.wait_for_selector("#card blockquote")
        page.evaluate(AXE.read_text("utf-8"))
        for keys in ([], ["a"], ["Escape", "h"]):
            press(page, *keys)
            faults = page.evaluate("axe.run()")["violations"]
            assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_it_writes_only_for_its_own_page(site, run_preview):
    preview, api = run_preview(site), f"{DESK}api/movies/ferry"
    token = re.search(r'desk-token" content="([^"]+)', preview.get(DESK)[1])[1]
    own = {"X-Desk-Token": token, "Origin": preview.origin}
    key = json.loads(preview.get(api, **own)[1])["movie"]["key"]
    body = json.dumps({"key": key, "action": {"do": "mark", "review": "a", "draft": True}})
    refused = [
        {"Origin": preview.origin},
        {"X-Desk-Token": token},
        own | {"X-Desk-Token": "é"},
        own | {"Origin": "https://example.org"},
        own | {"Host": "example.org", "Origin": "http://example.org"},
        own | {"X-Forwarded-For": "192.0.2.7"},
    ]
    assert [preview.get(api, body, **headers)[0] for headers in refused] == [403] * len(refused)
    assert preview.get(api)[0] == 403
    assert preview.get(api, "{", **own)[0] == 400
    assert preview.get(api, body.replace(key, "old"), **own)[0] == 409
    assert "draft" not in (site.root / "reviews/ferry/a.md").read_text("utf-8")
    assert preview.get(api, body, **own)[0] == 200
    assert "draft: true" in (site.root / "reviews/ferry/a.md").read_text("utf-8")


def test_another_machine_gets_no_desk(site):
    desk = Desk(site.root, PreviewState(Snapshot()), print)

    def request(address):
        return EnvironBuilder(DESK, environ_base={"REMOTE_ADDR": address}).get_request()

    assert desk.respond(request("127.0.0.1")).status_code == 200
    with pytest.raises(Forbidden):
        desk.respond(request("192.0.2.7"))

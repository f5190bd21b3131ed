import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from http.client import HTTPConnection

import pytest

BASE = "/my films/"
FERRY = "/my%20films/movies/ferry/"


@pytest.fixture
def site(small_site):
    return small_site()


class Preview:
    """`sitegen serve --watch`, running in a site."""

    def __init__(self, site):
        self.site, self.lines = site, []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sitegen", "serve", "--watch", "--port", "0"],
            cwd=site.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.reader = threading.Thread(target=lambda: self.lines.extend(self.process.stdout))
        self.reader.start()
        self.port = int(until(lambda: re.search(r"127.0.0.1:(\d+)", "".join(self.lines)))[1])

    @property
    def builds(self):
        return sum(line.startswith("Built") for line in self.lines)

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.getheader("Location") or response.read().decode()

    def shows(self, path, text):
        return until(lambda: text in self.get(path)[1])


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture
def start(site):
    started = []
    site.write({"sitegen.toml": f'base_url = "https://example.org{BASE}"'})
    yield lambda: started.append(Preview(site)) or started[-1]
    for preview in started:
        preview.process.kill()


def test_it_serves_the_site_under_its_base_path_and_nothing_else(site, start):
    preview = start()
    site.write({"_site/.git/config": "secret", "secret.txt": "secret"})
    (site.output / "link.txt").symlink_to(site.root / "secret.txt")
    assert preview.get("/") == (302, "/my%20films/")
    assert preview.get(FERRY[:-1] + "?a=1") == (302, FERRY + "?a=1")
    assert "Night Ferry" in preview.get(FERRY)[1]
    not_found = preview.get("/my%20films/no/such/page")
    assert not_found[0] == 404
    assert not_found[1].startswith((site.output / "404.html").read_text(encoding="utf-8")[:300])
    for path in ("../secret.txt", "%2e%2e/secret.txt", f"{site.root}/secret.txt", "link.txt"):
        assert preview.get(f"/my%20films/{path}") == not_found
    assert preview.get("/my%20films/.git/config") == preview.get("/movies/ferry/") == not_found
    assert preview.get(FERRY, Host="example.org")[0] == 403


def test_save_reload_break_and_recover_in_a_browser(site, start, browser, snapshot):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    preview, page = start(), browser.new_page(viewport={"width": 400, "height": 300})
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
    assert not any(b"__sitegen__" in data for data in snapshot(site.output).values())
    page.close()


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


def test_a_linked_review_outside_the_watched_folders_is_followed(site, start):
    site.write({"notes/c.txt": "The music is superb."})
    (site.root / "reviews/ferry/c.txt").symlink_to(site.root / "notes/c.txt")
    preview = start()
    site.write({"notes/c.txt": "The music is dreadful."})
    assert preview.shows(FERRY, "dreadful")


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

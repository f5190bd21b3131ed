import shutil
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sitegen.datasets.downloads import DOWNLOADS, ESSENTIAL
from sitegen.datasets.fetching import find, missing
from sitegen.datasets.labelled import SOURCES
from sitegen.datasets.readers import read_gurmukhi, read_products


@contextmanager
def served(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture
def mirror(tmp_path):
    """A source that has only a small opinion lexicon."""
    (tmp_path / "a mirror/corpora").mkdir(parents=True)
    with zipfile.ZipFile(tmp_path / "a mirror/corpora/opinion_lexicon.zip", "w") as archive:
        archive.writestr("opinion_lexicon/positive-words.txt", "; a comment\n\nfine\n")
        archive.writestr("opinion_lexicon/negative-words.txt", "dull\n")
    return tmp_path / "a mirror"


def test_a_mirror_without_the_extras_still_gives_the_six(run, datasets):
    with served(datasets) as address:
        output = run("datasets", "fetch", "--from", address)
    assert missing([*ESSENTIAL, "modern"]) == []
    assert "wordnet          skipped" in output
    listed = run("datasets", "list")
    assert "D4               here" in listed
    assert "wordnet          missing" in listed


def test_every_bad_file_is_reported_and_none_is_kept(run, datasets, mirror, folder):
    for name in ("D1", "D2", "D6"):
        [file] = DOWNLOADS[name].files
        (mirror / file).write_bytes((datasets / file).read_bytes()[:-5000])
    with served(mirror) as address:
        names = ["D1", "D2", "D4", "D6", "opinion-lexicon"]
        output = run("datasets", "fetch", *names, "--from", address, status=1)
    assert output.count("cut short or damaged") == 3
    assert "convote_v1.1.tar.gz: could not be fetched: HTTP Error 404" in output
    assert [file.name for file in folder.iterdir()] == ["corpora"]


def test_a_zipped_corpus_is_fetched_once_and_read_as_it_is(run, mirror):
    assert "fetched" in run("datasets", "fetch", "opinion-lexicon", "--from", mirror)
    assert "already here" in run("datasets", "fetch", "opinion-lexicon", "--from", mirror)
    assert (find("opinion-lexicon") / "negative-words.txt").read_text() == "dull\n"


def test_only_what_a_site_needs_is_fetched(site, run, mirror):
    assert run("datasets", "fetch", "--needed", "--from", mirror) == ""
    site.write({"sitegen.toml": 'methods = ["huliu-count"]'})
    assert run("datasets", "fetch", "--needed", "--from", mirror).split() == [
        "opinion-lexicon",
        "fetched",
    ]


def test_a_changed_file_fails_its_checksum_though_its_records_are_all_there(run, datasets, mirror):
    [file] = DOWNLOADS["D6"].files
    (mirror / file).write_bytes((datasets / file).read_bytes().replace(b"good", b"poor"))
    assert "checksum" in run("datasets", "fetch", "D6", "--from", mirror, status=1)


def test_the_modern_test_sets_are_the_rated_rows_of_the_labelled_test_split(datasets):
    sizes = {name: len(SOURCES[name].read(datasets)) for name in ("critics", "letterboxd")}
    assert sizes == {"critics": 400, "letterboxd": 287}


def test_a_damaged_copy_is_refused_and_fetched_again(run, datasets, folder):
    folder.mkdir()
    [file] = DOWNLOADS["D1"].files
    (folder / file).write_bytes((datasets / file).read_bytes()[:9999])
    assert "the copy of D1 is damaged" in run("evaluate", status=1)
    assert "fetched" in run("datasets", "fetch", "d1", "--from", datasets)


def test_installed_nltk_corpora_are_found(run, mirror, tmp_path):
    assert missing(["opinion-lexicon"])
    shutil.unpack_archive(mirror / "corpora/opinion_lexicon.zip", tmp_path / "corpora")
    assert "already here" in run("datasets", "fetch", "opinion-lexicon", "--from", tmp_path)


def test_a_source_without_the_six_fails(run, mirror):
    assert run("datasets", "fetch", "--from", mirror, status=1).count("no such file") == 6


def test_mistyped_arguments_are_named(run, mirror):
    assert "'D9'" in run("datasets", "fetch", "D9", "--from", mirror, status=2)
    assert "neither a folder" in run("datasets", "fetch", "--from", mirror / "no", status=2)


def test_a_products_label_is_the_sign_of_its_opinions(tmp_path):
    (tmp_path / "camera.txt").write_text(
        "* header\n[t]a\nlens[+1], size[+1]##Sharp.\ncost[-3]##Dear.\n"
        "[t]b\nlens[+3]##Sharp.\ncost[-1]##Dear.\n[t]c\n##I own it.\nlens[-2]##Soft.\n"
    )
    found = [(example.text, example.positive) for example in read_products(tmp_path)]
    assert found == [("Sharp.\nDear.", True), ("I own it.\nSoft.", False)]


def test_no_gurmukhi_sentence_keeps_its_label(datasets):
    assert not [e for e in read_gurmukhi(datasets) if any(f"{n}," in e.text for n in "1235")]

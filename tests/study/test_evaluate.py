import csv
import json

import pytest

from sitegen.methods import neural_files
from sitegen.methods.catalog import RECIPES
from sitegen.methods.peers import Peer
from sitegen.study import comparison
from sitegen.study.plan import PUBLISHED
from sitegen.study.recording import SHIPPED_RESULTS
from tests.methods.invented import as_files, reviews

SHIPPED = json.loads(SHIPPED_RESULTS.read_bytes())


def declare(site, name="Diary", examples=None):
    rows = [f'"{e.text}",{5 if e.positive else 1}\n' for e in examples or reviews(40)]
    settings = f"[[datasets]]\nname = '{name}'\npath = 'mine.csv'\nscale = 5\n"
    site.write({"mine.csv": "".join(["text,rating\n", *rows]), "sitegen.toml": settings})


def rows_of(site, dataset):
    rows = json.loads((site.root / "results.json").read_bytes())["results"]
    return {row["method"]: row for row in rows if row["dataset"] == dataset}


def test_an_upgrade_renews_the_copied_figures_and_keeps_the_measured_ones(site, run):
    declare(site)
    run("evaluate", "--only", "own")
    stored = json.loads((site.root / "results.json").read_bytes())
    for section in stored["runs"]:
        section["versions"]["sitegen-reviews"] = "1.0.0"
        section["shipped"] &= section["section"] != "transfer"
    for row in stored["held_out"] + stored["results"] + stored["transfer"]:
        row["accuracy"] = 0.123
    site.write({"results.json": json.dumps(stored), **as_files(reviews(2))})

    run("build")
    shown = json.loads((site.output / "methods/results.json").read_bytes())
    own = [row for row in stored["results"] if row["dataset"] == "Diary"]
    assert shown["held_out"] == SHIPPED["held_out"]
    assert own
    assert shown["results"] == SHIPPED["results"] + own
    assert shown["transfer"] == stored["transfer"]
    assert json.loads((site.root / "results.json").read_bytes()) == stored


def test_an_own_dataset_joins_the_shipped_figures_with_nothing_fetched(site, run):
    declare(site, "=<b>Diary</b>")
    assert "sitegen datasets fetch" in run("evaluate")
    own = rows_of(site, "=<b>Diary</b>")
    assert own.keys() == {"distilled", *(m for m in PUBLISHED if not RECIPES[m].lexicons)}
    assert own["svm"]["accuracy"] == 1
    assert list(rows_of(site, "D2").values()) == [
        row for row in SHIPPED["results"] if row["dataset"] == "D2"
    ]

    site.write(as_files(reviews(2)))
    run("build")
    page = "".join(file.read_text("utf-8") for file in site.output.glob("methods/**/index.html"))
    assert "<h3>=&lt;b&gt;Diary&lt;/b&gt;</h3>" in page
    assert '<th scope="col">=&lt;b&gt;Diary&lt;/b&gt;</th>' in page
    assert "<b>Diary" not in page
    assert "Measured for this site" in page
    with (site.output / "methods/results.csv").open(encoding="utf-8") as file:
        assert "'=<b>Diary</b>" in {row["dataset"] for row in csv.DictReader(file)}


def test_a_renamed_dataset_leaves_no_old_column(site, run):
    for name in ("Old", "New"):
        declare(site, name)
        run("evaluate", "--only", "own")
    assert rows_of(site, "New")
    assert not rows_of(site, "Old")


def test_the_last_dataset_leaves_the_results_when_it_is_no_longer_declared(site, run):
    declare(site)
    run("evaluate", "--only", "own")
    site.write({"sitegen.toml": ""})
    run("evaluate", "--only", "own")
    assert not rows_of(site, "Diary")
    assert "no data to evaluate on" in run("evaluate", "--only", "own", status=1)


def test_an_interrupted_run_resumes_and_changed_data_does_not(site, run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    declare(site)
    with monkeypatch.context() as patch:
        patch.setattr(comparison, "SweepPoint", interrupt)
        run("evaluate", status=1)
    assert not (site.root / "results.json").exists()
    assert "Resuming: 13 of 14 jobs" in run("evaluate")
    declare(site, examples=reviews(30))
    assert "Resuming" not in run("evaluate")
    assert rows_of(site, "Diary")["nb"]["texts"] == 30
    assert len(list(site.root.glob(".sitegen-cache/study/*"))) == 14


def test_worker_processes_give_the_same_file(site, new_site, run):
    other = new_site()
    declare(site)
    declare(other)
    run("evaluate")
    other.run("evaluate", env={"LOKY_MAX_CPU_COUNT": "2", "PYTHONHASHSEED": "7"})
    assert (other.root / "results.json").read_bytes() == (site.root / "results.json").read_bytes()


def test_missing_peers_are_named_and_the_rest_goes_on(site, run, datasets, monkeypatch):
    run("datasets", "fetch", "sst", "--from", datasets)
    monkeypatch.setattr(Peer, "is_installed", lambda _: False)
    monkeypatch.setattr(neural_files, "is_installed", lambda: False)
    output = run("evaluate", "--only", "held-out")
    assert "Skipping VADER: install sitegen with the extra `peers`" in output
    assert "Skipping Transformer: install sitegen with the extra `neural`" in output
    assert json.loads((site.root / "results.json").read_bytes())["held_out"]


def test_one_method_can_be_measured_again_alone(site, run, datasets):
    run("datasets", "fetch", "sst", "--from", datasets)
    site.write({"sitegen.toml": "[swn]\nadverb_weight = 1\nverb_weight = 1"})
    run("evaluate", "--only", "held-out", "--method", "swn-aaavc")
    rows = json.loads((site.root / "results.json").read_bytes())["held_out"]
    changed = [(row["dataset"], row["method"]) for row in rows if row not in SHIPPED["held_out"]]
    assert changed == [("SST-2", "swn-aaavc")]


@pytest.mark.parametrize(
    ("name", "examples", "message"),
    [
        ("D3", reviews(40), "sitegen.toml:2: another dataset is already called 'D3'"),
        ("Few", reviews(12), "mine.csv: has 6 positive and 6 negative"),
    ],
)
def test_an_unusable_dataset_is_refused(site, run, name, examples, message):
    declare(site, name, examples)
    assert message in run("evaluate", status=1)


def test_ratings_with_no_scale_are_named_as_the_cause(site, run):
    declare(site)
    site.write({"sitegen.toml": "[[datasets]]\nname = 'Diary'\npath = 'mine.csv'\n"})
    output = run("evaluate", status=1)
    assert "warning: mine.csv:2: the rating" in output
    assert "under [[datasets]], as in scale = 5" in output


def test_a_mistyped_path_is_named(site, run):
    declare(site)
    (site.root / "mine.csv").unlink()
    assert "sitegen.toml:3: there is no 'mine.csv'" in run("evaluate", status=1)


def test_with_no_data_it_says_what_to_fetch(site, run):
    assert "sitegen datasets fetch D1 D2" in run("evaluate", "--only", "transfer", status=1)


def test_a_method_that_has_no_held_out_test_is_named(site, run):
    output = run("evaluate", "--only", "held-out", "--method", "nbsvm", status=1)
    assert "held-out cannot run nbsvm. Choose from distilled, nb" in output


def test_someone_elses_results_file_is_not_overwritten(site, run):
    declare(site)
    site.write({"results.json": '{"poll": 3}'})
    assert "results.json: not a results file" in run("evaluate", status=1)
    assert (site.root / "results.json").read_text() == '{"poll": 3}'

"""The figures that ship must be whole, and must be what today's code gives."""

import pytest
from msgspec.structs import astuple

from sitegen.model import DISTILLED, PAPER, PROFILERS
from sitegen.site.results import PAPERS_FOUR, SIX, parse_results
from sitegen.site.settings import Config
from sitegen.study import comparison, ready_made
from sitegen.study.aspect_scores import find_restaurant_aspects
from sitegen.study.corpus import Setup
from sitegen.study.evaluate import run_jobs
from sitegen.study.plan import LARGE_TEST_SETS, PUBLISHED, READY_MADE, SMALL_TEST_SETS, Job
from sitegen.study.recording import SHIPPED_RESULTS, merge

SHIPPED = parse_results(SHIPPED_RESULTS.read_bytes())
ROWS = {(row.dataset, row.method): row for row in SHIPPED.results}


def test_every_method_is_on_every_dataset():
    assert ROWS.keys() == {(dataset, method) for dataset in SIX for method in PUBLISHED}


def test_every_ready_made_method_is_on_every_held_out_set():
    held_out = {(row.dataset, row.method) for row in SHIPPED.held_out}
    assert held_out >= {(d, m) for d in LARGE_TEST_SETS + SMALL_TEST_SETS for m in READY_MADE}
    assert held_out >= {(dataset, "neural") for dataset in SMALL_TEST_SETS}


def test_no_transfer_is_between_datasets_that_overlap():
    pairs = {(row.trained_on, row.dataset) for row in SHIPPED.transfer}
    assert pairs == {(a, b) for a in SIX for b in SIX if a != b} - {("D1", "D2"), ("D2", "D1")}


@pytest.mark.parametrize("dataset", SIX)
def test_the_papers_methods_have_not_drifted(dataset, datasets, tmp_path, monkeypatch):
    monkeypatch.setenv("SITEGEN_DATASETS", str(datasets))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    jobs = [Job("", comparison.cross_validate, (dataset, m), (dataset,)) for m in PAPERS_FOUR]
    jobs.append(Job("", comparison.describe, (dataset,), (dataset,)))
    found = run_jobs(jobs, Setup(Config(), {}), tmp_path, print)
    assert found.datasets[0].digest in {dataset.digest for dataset in SHIPPED.datasets}
    assert len(found.results) == len(PAPERS_FOUR)
    for row in found.results:
        shipped = ROWS[dataset, row.method]
        # A text or two on the boundary may fall the other way on another processor.
        assert (row.accuracy, row.f_measure, row.entropy) == pytest.approx(
            (shipped.accuracy, shipped.f_measure, shipped.entropy), abs=max(0.002, 2 / row.texts)
        ), f"{row.method} has drifted: run `sitegen evaluate --shipped`"


@pytest.mark.parametrize(
    ("key", "experiment"),
    [("opinions", ready_made.find_opinions), ("aspects", find_restaurant_aspects)],
)
def test_the_profilers_figures_have_not_drifted(key, experiment, datasets, monkeypatch):
    monkeypatch.setenv("SITEGEN_DATASETS", str(datasets))
    found = getattr(merge(experiment(Setup(Config(), {}))), key)
    shipped = [row for row in getattr(SHIPPED, key) if row.method in PROFILERS]
    advice = "run `sitegen evaluate --shipped --only aspects`"
    assert len(found) == len(shipped) > 0, advice
    for row, expected in zip(found, shipped, strict=True):
        # The network's integer arithmetic differs a little between processors. That can turn a
        # voice or two, which shows in an aspect with few of them.
        margin = max(0.005, 2 / max(row.labels, 1))
        assert astuple(row) == pytest.approx(astuple(expected), abs=margin), advice


@pytest.mark.parametrize("dataset", ["critics", "letterboxd", "SST-2"])
def test_the_profilers_verdicts_have_not_drifted(dataset, datasets, monkeypatch):
    monkeypatch.setenv("SITEGEN_DATASETS", str(datasets))
    shipped = {row.method: row for row in SHIPPED.held_out if row.dataset == dataset}
    found = ready_made.hold_out(Setup(Config(), {}), dataset, DISTILLED, PAPER).held_out
    for row in found:
        assert row.accuracy == pytest.approx(shipped[row.method].accuracy, abs=2 / row.texts), (
            f"run `sitegen evaluate --shipped --only held-out --method {row.method}`"
        )

"""The examples of docs/api.md and docs/terms.md, run as they are written."""

import re
from pathlib import Path

import pytest

from sitegen.api import explain
from sitegen.site.results import parse_results
from sitegen.site.scaffold import scaffold
from sitegen.study.recording import SHIPPED_RESULTS

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "api.md").read_text("utf-8")


def test_the_examples_run_and_give_the_figures_of_the_methods_page(site, run, datasets, capsys):
    run("datasets", "fetch", "D1", "--from", datasets)
    list(scaffold(site.root))
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.S):
        exec(example, names)
    assert "The Example" in capsys.readouterr().out

    table, shipped = names["table"], parse_results(SHIPPED_RESULTS.read_bytes()).results
    ours = [row for row in shipped if row.dataset == "D1" and row.method in table.index]
    assert {row.method: row.accuracy for row in ours} == pytest.approx(
        table["accuracy"].drop("mine").to_dict(), abs=0.002
    )
    printed = re.findall(r"^([\w-]+) +([\d.]+)%", MANUAL, re.M)
    assert {method: float(share) / 100 for method, share in printed} == pytest.approx(
        table["balanced_accuracy"].to_dict(), abs=0.005
    )
    assert [key for key in [*table, *names["reviews"]] if f"`{key}`" not in MANUAL] == []


def test_the_example_that_defines_the_terms_is_read_as_described(site):
    review = re.search(r'Take one review: "(.*)"', (DOCS / "terms.md").read_text("utf-8"))[1]
    result = explain(review, site.root)
    assert result.polarity == "negative"
    assert [(mention.aspect, mention.polarity) for mention in result.mentions] == [
        ("acting", "positive"),
        ("story", "negative"),
        ("story", "negative"),
    ]

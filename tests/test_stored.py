"""A site as a released version left it, with made-up reviews. Its files must never be remade."""

import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def site(new_site):
    site = new_site()
    shutil.copytree(Path(__file__).parent / "stored/format-1", site.root, dirs_exist_ok=True)
    return site


def test_its_model_still_judges_each_review_out_of_fold(site):
    site.run("build", "--strict")
    reviews = json.loads((site.output / "movies/night-ferry/profile.json").read_bytes())["reviews"]
    verdicts = {review["id"]: [review["actual"], review["polarity"]] for review in reviews}
    assert verdicts == json.loads((site.root / "verdicts.json").read_bytes())


def test_a_deleted_review_is_still_not_imported_again(site, snapshot):
    min(site.root.glob("reviews/*/review-*.md")).unlink()
    before = snapshot(site.root / "reviews")
    assert "22 already imported" in site.run("import", "export.csv").stdout
    after = snapshot(site.root / "reviews")
    assert [name for name in before | after if before.get(name) != after.get(name)] == [
        "night-ferry/.imported"
    ]

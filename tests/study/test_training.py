import gzip
import json
import random
import re

import numpy as np
import pytest

from sitegen.methods.own import OwnModel
from sitegen.study import training
from sitegen.study.corpus import measure_strictly
from sitegen.study.training import Training, train
from sitegen.support.arrays import load_arrays, save_arrays
from tests.methods.invented import HINDI, as_files, reviews, scores

OWN = {"sitegen.toml": 'lead = "own"\n'}


def noise(number):
    """Reviews whose labels can be remembered, but not learned."""
    labels = random.Random(0).sample([True, False] * (number // 2), number)
    return [
        example._replace(text=f"{example.text} {f'w{row} ' * 3}", positive=labels[row])
        for row, example in enumerate(reviews(number))
    ]


def accuracy_on_pages(site):
    profiles = (json.loads(file.read_bytes()) for file in site.output.glob("movies/*/profile.json"))
    shown = [review for profile in profiles for review in profile["reviews"]]
    return np.mean([r["polarity"] == r["actual"] for r in shown if r["actual"] != "mixed"])


def reported(output, row):
    return float(re.search(rf"{row} +([\d.]+)%", output)[1]) / 100


def test_from_training_to_a_site_in_another_script(site, run):
    site.write(as_files(reviews(48, HINDI)))
    output = run("train")
    assert [reported(output, row) for row in ("Your model", "Shipped model", "baseline")] == [
        1,
        0,
        0.5,
    ]
    assert OWN["sitegen.toml"] in output
    site.write(OWN | as_files(reviews(60, HINDI)))
    run("build")
    assert accuracy_on_pages(site) == 1


@pytest.mark.parametrize(
    ("own", "shipped", "advice"),
    [
        ((900, 30), (810, 90), "The shipped model does at least as well"),
        ((810, 90), (900, 30), "Yours does best"),
        ((890, 3), (0, 0), "Yours is not clearly better than the baseline"),
    ],
)
def test_the_advice_is_not_misled_by_mostly_good_ratings(
    site, run, monkeypatch, own, shipped, advice
):
    def figures(good, bad):
        """Of 900 good reviews and 100 bad ones, this many are judged rightly."""
        verdicts = np.repeat([1, -1, -1, 1], [good, 900 - good, bad, 100 - bad])
        return measure_strictly([True] * 900 + [False] * 100, verdicts)

    trained = Training({}, figures(*own), figures(*shipped), by_movie=False)
    monkeypatch.setattr(training, "train", lambda _: trained)
    site.write(as_files(reviews(2)))
    assert advice in run("train")


def test_pages_show_the_out_of_fold_verdicts(site, run):
    site.write(OWN | as_files(noise(100)))
    output = run("train")
    run("build")
    assert accuracy_on_pages(site) == pytest.approx(reported(output, "Your model"))
    assert accuracy_on_pages(site) < 0.65


def test_an_edited_review_is_still_judged_out_of_fold():
    examples = noise(100)
    model = OwnModel.restore(train(examples).arrays)
    edited = [f"Seen twice. {example.text}" for example in examples]
    labels = [example.positive for example in examples]
    assert np.mean((np.array(scores(model.models[-1], edited)) > 0) == labels) > 0.9
    assert np.mean((np.array(scores(model, edited)) > 0) == labels) < 0.65


def test_copies_of_a_review_do_not_vouch_for_each_other():
    copies = [e._replace(group=f"{copy} {e.text}") for e in noise(60) for copy in range(3)]
    own = train(copies).own
    assert own.texts == 60
    assert own.accuracy < 0.7


def test_no_word_of_a_draft_enters_the_model(site, run):
    mark = '[[review]]\nmovie = "x"\nreview = "marked"\nquote = "canarybird"\ndraft = true\n'
    site.write(as_files(reviews(20)) | {"corrections.toml": mark})
    for name, front, word in [("marked", "", "canarybird"), ("own", "draft: true\n", "canaryseed")]:
        site.write({f"reviews/x/{name}.md": f"---\n{front}rating: 9/10\n---\nA {word} here."})
    site.write({"reviews/x/shown.md": "---\nrating: 9/10\n---\nA sparrow here."})
    run("train")
    terms = load_arrays(site.root / "own-model.npz")["terms"].tobytes()
    assert b"sparrow" in terms
    assert b"canary" not in terms

    (site.root / "reviews/x/marked.md").rename(site.root / "reviews/x/renamed.md")
    assert "corrections.toml:1: this mark cannot be applied" in run("train", status=1)


def test_the_model_file_is_the_same_bytes_and_a_new_one_is_used(site, run):
    site.write(OWN | as_files(reviews(40, HINDI)))
    run("train")
    first = (site.root / "own-model.npz").read_bytes()
    run("build")
    run("train")
    assert (site.root / "own-model.npz").read_bytes() == first
    site.write(as_files([e._replace(positive=not e.positive) for e in reviews(40, HINDI)]))
    run("train")
    run("build")
    assert accuracy_on_pages(site) == 1


@pytest.mark.parametrize(
    ("examples", "counts"),
    [
        (reviews(18), "9 positive and 9 negative"),
        (reviews(60)[::2], "30 positive and 0 negative"),
        (reviews(2) * 20, "1 positive and 1 negative"),
    ],
)
def test_too_few_examples_or_one_class_is_refused(site, run, examples, counts):
    site.write(as_files(examples))
    assert counts in run("train", status=1)
    assert not (site.root / "own-model.npz").exists()


def test_a_missing_damaged_or_newer_model_is_named(site, run):
    site.write(OWN | as_files(reviews(20)))
    assert "Run `sitegen train`" in run("build", status=1)
    run("train")
    file = site.root / "own-model.npz"
    save_arrays(file, load_arrays(file) | {"format": np.array(2)})
    assert "own-model.npz: cannot be used: it has format 2" in run("build", status=1)
    file.write_bytes(file.read_bytes()[:500])
    assert "own-model.npz: cannot be used: it is cut short" in run("build", status=1)


def test_real_devanagari_reviews_build_with_their_own_model(site, run, datasets):
    lines = gzip.decompress((datasets / "hindi_rated_reviews.jsonl.gz").read_bytes()).splitlines()
    site.write(OWN)
    for review in map(json.loads, lines):
        text = f"---\nrating: {review['rating']}/5\n---\n{review['text']}"
        site.write({f"reviews/film-{review['id'] % 20}/{review['id']}.md": text})
    output = run("train")
    run("build")
    assert accuracy_on_pages(site) == pytest.approx(reported(output, "Your model"), abs=0.001)
    assert accuracy_on_pages(site) > reported(output, "baseline")

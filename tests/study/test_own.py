"""`sitegen evaluate --only own` with a site's own method, labelled opinions and corrections."""

import json
import re
from pathlib import Path

import pytest

from tests.methods.invented import as_files, reviews
from tests.render.records import words

MANUAL = (Path(__file__).parents[2] / "docs/evaluation.md").read_text("utf-8")
DATASET = "[[datasets]]\nname = 'Mine'\npath = 'mine.csv'\n"
CLASSIFIER = "[[classifiers]]\nname = '<i>Mine</i>'\npath = 'mine.py'\n"
CONSTANT = """from sklearn.dummy import DummyClassifier
open("ran", "w").close()
estimator = DummyClassifier(strategy="constant", constant="{}")
"""


def example(language, start):
    return re.search(rf"```{language}\n({re.escape(start)}.*?)```", MANUAL, re.S)[1]


def labelled(examples):
    return "".join(["text,label\n", *(f"{e.text},{int(e.positive)}\n" for e in examples)])


def rows(site, key, dataset="Mine"):
    found = json.loads((site.root / "results.json").read_bytes())[key]
    return [row for row in found if row["dataset"] == dataset]


def figures(site, dataset="Mine", method="distilled"):
    return {
        row["aspect"]: (row["labels"], row["precision"], row["recall"])
        for row in rows(site, "opinions", dataset)
        if row["method"] == method
    }


def page(site, path="methods/index.html"):
    return words((site.output / path).read_text("utf-8").replace("</t", " </t"))


def test_the_manuals_method_joins_the_table_and_the_glossary(site, run):
    settings = DATASET + example("toml", "# sitegen.toml\n[[classifiers]]")
    code = example("python", "# logistic.py")
    site.write({"sitegen.toml": settings, "logistic.py": code, "mine.csv": labelled(reviews(40))})
    assert re.search(r"Logistic regression +100\.0%", run("evaluate", "--only", "own"))
    site.write(as_files(reviews(2)))
    run("build")
    assert "Logistic regression this site’s 100.0" in page(site)
    assert "Tf-idf of words" in page(site, "methods/glossary/index.html")


def test_only_evaluate_runs_a_sites_code_and_it_sees_each_edit(site, run):
    examples = reviews(20) + reviews(40, seed=1)[::2]
    site.write({"sitegen.toml": DATASET + CLASSIFIER, "mine.csv": labelled(examples)})
    for label, accuracy in (("negative", 0.25), ("positive", 0.75)):
        site.write({"mine.py": CONSTANT.format(label)})
        output = run("evaluate", "--only", "own")
        [row] = (row for row in rows(site, "results") if row["method"] == "<i>Mine</i>")
        assert (row["accuracy"], row["balanced_accuracy"]) == (accuracy, 0.5)
    balanced = [float(share) for share in re.findall(r"^\S+ +([\d.]+)%", output, re.M)]
    assert balanced[:-1] == sorted(balanced[:-1], reverse=True)
    assert re.search(r"^distilled +100\.0%", output, re.M)

    (site.root / "ran").unlink()
    site.write(as_files(reviews(2)))
    run("build")
    run("explain", "Good.")
    assert not (site.root / "ran").exists()
    assert "<i>Mine" not in (site.output / "methods/index.html").read_text("utf-8")


def test_a_trained_lead_is_scored_too(site, run):
    site.write(as_files(reviews(24)))
    run("train")
    settings = "lead = 'own'\n" + DATASET
    site.write({"sitegen.toml": settings, "mine.csv": labelled(reviews(20, seed=1))})
    run("evaluate", "--only", "own")
    assert {row["method"] for row in rows(site, "results")} >= {"own", "distilled"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "sitegen.toml:6: there is no file 'mine.py'"),
        ({"mine.py": "\nimport no_such_package"}, "mine.py:2: ModuleNotFoundError"),
        ({"mine.py": "model = 1"}, "defines no object called 'estimator'"),
        ({"mine.py": "from sklearn.svm import SVC\nestimator = SVC()"}, "mine.py: ValueError"),
        (
            {"sitegen.toml": DATASET + "[[classifiers]]\nname = 'nb'\npath = 'mine.csv'"},
            "sitegen.toml:5: another method is already called 'nb'",
        ),
    ],
)
def test_a_method_that_cannot_run_is_named(site, run, files, message):
    site.write({"sitegen.toml": DATASET + CLASSIFIER, "mine.csv": labelled(reviews(20))} | files)
    assert message in run("evaluate", "--only", "own", status=1)
    assert not (site.root / "results.json").exists()


def test_the_manuals_table_of_opinions_is_scored(site, run):
    site.write({"sitegen.toml": DATASET, "mine.csv": example("csv", "text,aspect")})
    assert "Mine: opinions in 2 texts" in run("evaluate", "--only", "own")
    assert figures(site)["music"] == figures(site, method="swn-aaavc")["music"] == (1, 1, 1)


def test_an_opinion_needs_the_right_side_and_only_the_tables_aspects_count(site, run):
    table = """Sentence;Aspect;Polarity
        The music is wonderful. The acting is superb.;Music;POS
        The plot is dull.;story;positive
        The music is awful.;music;neutral
        We saw it on a Tuesday.;story;negative
        The music is lovely.;;"""
    site.write({"sitegen.toml": DATASET, "mine.csv": table, **as_files(reviews(2))})
    run("evaluate", "--only", "own")
    assert figures(site) == {"": (3, 0.25, 0.3333), "music": (1, 0.3333, 1), "story": (2, 0, 0)}
    run("build")
    assert "Distilled model 3 25.0 33.3" in page(site)
    assert "Mine" not in page(site, "methods/aspects/index.html")


@pytest.mark.parametrize(
    ("negative", "zero", "labels"), [("-1", "0", 2), ("-1.0", "0.0", 2), ("0", "0", 3)]
)
def test_a_polarity_of_zero_is_neutral_only_beside_minus_one(site, run, negative, zero, labels):
    table = f"""text,aspect,polarity
        The music is by a local band.,music,{zero}
        The music is wonderful.,music,1
        The music is awful.,music,{negative}"""
    site.write({"sitegen.toml": DATASET, "mine.csv": table})
    run("evaluate", "--only", "own")
    assert figures(site)["music"][0] == labels


def test_a_table_of_opinions_may_use_the_sites_own_aspects(site, run):
    table = "text,aspect,polarity\nThe popcorn is excellent.,Snacks,positive"
    aspects = "[aspects.food]\nlabel = 'Snacks'\nterms = ['popcorn']"
    site.write({"sitegen.toml": DATASET, "mine.csv": table, "aspects.toml": aspects})
    run("evaluate", "--only", "own")
    assert figures(site)["food"] == (1, 1, 1)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,aspect,polarity\nGood.,sound,positive", "mine.csv:2: there is no aspect 'sound'"),
        ("text,aspect,polarity\nGood.,music,so-so", "mine.csv:2: 'so-so' is not a polarity"),
        ("text,aspect,polarity\nGood.,music,pos\n,story,neg", "mine.csv:3: this row has no text"),
        ("text,aspect,polarity\nGood.,music,", "mine.csv:2: this row has no polarity"),
        ("text,aspect,polarity\nGood.,,positive", "has a polarity but no aspect"),
        ("text,aspect,polarity\nGood.,music,neutral", "has no positive or negative opinion"),
        ("text,aspect\nGood.,music", "none for the polarity"),
    ],
)
def test_a_faulty_table_of_opinions_is_refused(site, run, table, message):
    site.write({"sitegen.toml": DATASET, "mine.csv": table})
    assert message in run("evaluate", "--only", "own", status=1)


def test_checked_opinions_are_scored_as_they_were_before_the_corrections(site, run):
    entries = {
        "The music is wonderful": "aspect = 'music'\npolarity = 'positive'\nconfirm = true",
        "The plot is dull": "polarity = 'positive'",
        "The acting is superb": "drop = true",
        "We saw it on a Tuesday": "aspect = 'editing'\npolarity = 'negative'\nadd = true",
    }
    text = ". ".join([*entries, "The script is awful."])
    corrections = "".join(
        f"[[mention]]\nmovie = 'ferry'\nquote = '{quote}'\n{keys}\n"
        for quote, keys in entries.items()
    )
    site.write({"reviews/ferry/a.md": text, "corrections.toml": corrections})
    assert "not a fair sample" in run("evaluate", "--only", "own")
    found = figures(site, "Checked at the desk")
    assert (found[""], found["music"], "script" in found) == ((3, 0.3333, 0.3333), (1, 1, 1), False)
    assert figures(site, "Checked at the desk", "swn-aaavc")["music"] == (1, 1, 1)
    run("build")
    assert "not a fair sample" in page(site)

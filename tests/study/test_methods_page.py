import csv
import gzip
import io
import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from sitegen.errors import SiteError
from sitegen.model import Card, Movie, Tally
from sitegen.render.pages.methods import methods_chapters, methods_page
from sitegen.render.study_view import CLOSE_ENOUGH
from sitegen.render.theme import Theme
from sitegen.site.methods import METHODS, OWN
from sitegen.site.results import OpinionFigures, Results, parse_results
from sitegen.site.settings import Config
from sitegen.study.recording import SHIPPED_RESULTS
from tests.render.records import ASPECTS, words

SHIPPED = SHIPPED_RESULTS.read_bytes()
TALLIES = (
    Tally("nb", "positive", "positive", 3),
    Tally("nb", "negative", "neutral", 1),
    Tally("nb", "mixed", "positive", 5),
    Tally("nb", None, "negative", 7),
)
CARDS = [Card(Movie(slug, slug, slug), 16, 0, {}, TALLIES) for slug in "ab"]


@pytest.fixture
def render():
    def files(results=SHIPPED, cards=(), **settings):
        theme = Theme({}, Config(**settings), ASPECTS)
        made = methods_page(theme, results, cards).render()
        made |= methods_chapters(theme, results).render()
        return {path.removeprefix("methods/"): data.decode() for path, data in made.items()}

    return files


def text_of(files):
    pages = (page for path, page in files.items() if path.endswith(".html"))
    return " ".join(words(page.replace("</t", " </t")) for page in pages)


def test_every_method_is_described_and_every_row_downloads(render):
    files = render()
    assert all(info.description in text_of(files) for id, info in METHODS.items() if id != OWN)
    for name, key in (("results.csv", "results"), ("held-out.csv", "held_out")):
        rows = csv.DictReader(io.StringIO(files[name]))
        assert [(r["dataset"], r["method"], float(r["accuracy"])) for r in rows] == [
            (r["dataset"], r["method"], r["accuracy"]) for r in json.loads(SHIPPED)[key]
        ]


@pytest.mark.parametrize(
    ("lead", "name"), [("distilled", "Distilled model"), ("nbsvm", "NBSVM"), ("own", "This site’s")]
)
def test_the_first_chart_has_the_sites_lead_method(render, lead, name):
    card = Card(Movie("a", "a", "a"), 3, 0, {}, (Tally(lead, "positive", "positive", 3),))
    page = render(cards=[card], lead=lead)["index.html"]
    first = re.search("<figure.*?</figure>", page, re.S)[0]
    assert re.search(f"{name}[a-z ]* used here", words(first))


def test_each_anchor_that_was_published_leads_to_its_section(render):
    files = render()
    assert all(f'id="{anchor}"' in files["index.html"] for anchor in ("paper", "here"))
    for anchor in ("all", "ready", "aspects", "replications", "practice", "glossary", "provenance"):
        assert f'id="{anchor}"><a href="../methods/{anchor}/index.html"' in files["index.html"]
        assert "<table" in files[f"{anchor}/index.html"] or anchor in ("glossary", "provenance")


def test_the_figures_by_language_are_linked_from_the_advice(render):
    rows = [OpinionFigures("test-languages", "distilled", "voice", "", "es", 9, 0.8, 0.5, 0.615)]
    files = render(msgspec.json.encode(replace(parse_results(SHIPPED), opinions=rows)))
    assert "also reads Spanish" in words(files["index.html"])
    assert "methods/aspects/index.html#languages" in files["index.html"]
    assert 'id="languages"' in files["aspects/index.html"]
    assert "Spanish 9 80.0 50.0 61.5" in text_of(files)


def test_the_advice_follows_the_results(render):
    results = json.loads(SHIPPED)
    for row in results["results"]:
        row["balanced_accuracy"] = 0.99 if row["method"] == "forest" else 0.6
    assert "Random forest leads" not in text_of(render())
    assert "Random forest leads" in text_of(render(json.dumps(results).encode()))


def test_the_advice_on_tweets_names_the_best_ready_made_method(render):
    results = json.loads(SHIPPED)
    for row in results["held_out"]:
        if (row["dataset"], row["method"]) == ("D6", "textblob"):
            row["balanced_accuracy"] = 0.99
    advice = "TextBlob is the best ready-made method, at 99% on 20,000 tweets"
    assert advice in text_of(render(json.dumps(results).encode()))


def test_the_sites_clearly_rated_reviews_are_scored_with_neutral_as_wrong(render):
    assert "Naive Bayes 50.0 75.0 40.9–92.9 8 75.0" in text_of(render(cards=CARDS))


def test_no_accuracy_is_quoted_from_samples(render):
    assert render(cards=CARDS, sample=True) == render(sample=True)
    assert "no accuracy is quoted" in text_of(render(cards=CARDS, sample=True))


def test_the_lead_is_vouched_for_by_its_held_out_accuracy(render):
    rows = json.loads(SHIPPED)["held_out"]
    [row] = (row for row in rows if (row["dataset"], row["method"]) == ("aclImdb", "svm"))
    assert f"is SVM. It is right on {row['accuracy']:.1%}" in text_of(render(lead="svm"))
    assert "It is right on " not in text_of(render(lead="forest"))


def test_the_gaps_from_the_papers_are_the_ones_that_the_page_explains():
    """If this fails, revise the causes in templates/methods/replications.html."""
    gaps = {
        (found["id"], trial["system"].split(" + ")[0], "above" if gap > 0 else "below")
        for found in json.loads(SHIPPED)["replications"]
        for trial in found["trials"]
        if trial["published"]
        and abs(gap := trial["ours"]["accuracy"] - trial["published"]) > CLOSE_ENOUGH
    }
    assert gaps == {
        ("film-to-product", "cnb-top500", "below"),
        ("film-to-product", "svm-rules", "below"),
        ("inquirer-counting", "inquirer-wordnet", "above"),
        ("semantic-features", "Words", "above"),
        ("semantic-features", "Synsets", "above"),
        ("semantic-features", "Frames", "below"),
        ("cornell-to-imdb", "huliu-count", "above"),
        ("cornell-to-imdb", "forest", "below"),
        ("cornell-to-imdb", "svm", "above"),
        ("indic-scripts", "nb-unibigram", "above"),
        ("indic-scripts", "nb-unibigram", "below"),
    }


def test_the_papers_classifier_closes_the_gap_that_the_page_puts_down_to_it():
    results = parse_results(SHIPPED)
    [trials] = (found.trials for found in results.replications if found.id == "semantic-features")
    far = [
        trial.system
        for trial in trials
        if trial.setting == "their classifier"
        and abs(trial.ours.f_measure - trial.published) > 0.02
    ]
    assert far == ["Frames"]


def test_results_that_a_site_stored_with_the_first_release_still_render(render):
    stored = gzip.decompress((Path(__file__).parent / "results-format-1.json.gz").read_bytes())
    files = render(stored)
    assert files["results.json"] == stored.decode()
    text = text_of(files)
    assert "It is right on 92.5% of 25,000 IMDb reviews" in text
    assert "Synsets and frames" in text
    assert "best-match" not in text
    assert "None" not in text


def test_the_opinions_of_the_sites_own_profiler_are_put_in_words(render):
    rows = tuple(
        OpinionFigures("test-imdb", method, "voice", aspect, "", 100, precision, 0.5, 0.625)
        for method, precision in (("distilled", 0.9), ("swn-aaavc", 0.4))
        for aspect in ("", "music")
    )
    results = msgspec.json.encode(Results(opinions=rows))
    assert "90% of the voices" in text_of(render(results))
    text = text_of(render(results, lead="swn-aac"))
    assert "40% of the voices" in text
    assert "Music 100 62.5 62.5" in text
    assert "The labels are model-made" in text


def test_a_file_that_holds_no_results_is_named(render):
    with pytest.raises(SiteError, match=r"results\.json: not a results file"):
        render(SHIPPED[:-99])

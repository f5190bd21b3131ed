"""No test text may reach the lead model's training."""

import pytest
from distilled.corpus import read_corpus, trees_without_tests, without_tests
from distilled.overlap import letters

from sitegen.datasets.imdb import hindi_films
from sitegen.datasets.labelled import language_tests
from sitegen.datasets.modern import ModernReview, read_modern
from sitegen.datasets.opinions import TEST_MODERN, LabelledReview, label_modern
from sitegen.datasets.sentences import read_sst
from sitegen.model import Credits

SENTENCE = "A lighthouse drama that never finds a reason to turn the lamp on."
LONGER = f"Slow as the tide. {SENTENCE} Wait for the next boat."
OTHER = "The rare heist picture in which the plan is better than the loot."
COPIES = [(SENTENCE, SENTENCE.upper().replace(" ", " , ")), (SENTENCE, LONGER), (LONGER, SENTENCE)]


def row(text, kind="critics", title="", language="en"):
    return ModernReview("file", 0, kind, text, True, Credits(title), language)


def labelled(text, kind="critics", title="", language="en"):
    return LabelledReview(text, kind, Credits(title), True, (), "", language)


@pytest.mark.parametrize(("tested", "trained"), COPIES)
def test_a_quote_that_the_treebank_tests_on_is_left_out(tested, trained):
    assert without_tests([row(trained), row(OTHER)], [], [tested]) == [row(OTHER)]


@pytest.mark.parametrize(("tested", "trained"), COPIES)
def test_a_treebank_sentence_that_is_a_test_quote_is_left_out(tested, trained):
    trees = [[("lamp", 2), (trained, 1)], [(OTHER, 4)]]
    assert trees_without_tests(trees, [labelled(tested)], []) == [[(OTHER, 4)]]


def test_a_copy_of_a_test_review_is_left_out_even_if_it_is_cut_short():
    review = f"{LONGER} {LONGER}"
    rows = [row(review[:110] + "…"), row("Boring!"), row("Boring but pretty.")]
    assert without_tests(rows, [labelled(review), labelled("boring")], []) == rows[2:]


def test_the_films_of_the_long_test_reviews_are_left_out():
    rows = [row(OTHER, "summaries", title, "es") for title in ("Faro", "Botín")]
    assert without_tests(rows, [labelled(SENTENCE, "muchocine", "Faro", "es")], []) == rows[1:]


def test_the_real_corpus_holds_no_test_text_and_no_hindi_film(datasets):
    corpus = read_corpus(datasets)
    parts = corpus[:-1]  # all but the treebank
    reviews = [review for part in parts for review in part if review.kind != "written"]
    trained = {letters(review.text) for review in reviews}
    tests = label_modern(TEST_MODERN, read_modern(datasets)) + language_tests(datasets)
    tested = [review.text for review in tests] + [text for text, _ in read_sst(datasets, "test")]
    assert len(trained) > 150_000
    assert trained.isdisjoint(map(letters, tested))
    assert {letters(tree[-1][0]) for tree in corpus.treebank}.isdisjoint(map(letters, tested))
    assert hindi_films().keys().isdisjoint(review.film for review in reviews)

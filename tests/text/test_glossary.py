import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sitegen.text import annotate, as_documents
from sitegen.text.glossary import Coded

WORDS = st.lists(st.sampled_from(["Good", "good", "bad", "", "फ़िल्म"]))


def lengths(words):
    return np.array([len(word) for word in words], int)


@given(WORDS, WORDS)
def test_runs_that_share_a_glossary_answer_as_their_own_words_would(first, second):
    runs = Coded.of(first + second).respelled(str.lower).split([len(first), len(second)])
    for run, written in zip(runs, (first, second), strict=True):
        words = [word.lower() for word in written]
        assert run.decode() == words
        assert run.described(lengths).tolist() == lengths(words).tolist()
        wanted = frozenset({"good", "absent"})
        assert run.positions(wanted) == [at for at, word in enumerate(words) if word in wanted]


def test_a_word_is_described_once_for_a_whole_batch():
    asked = []

    def describe(words):
        asked.extend(words)
        return lengths(words)

    for document in annotate(["Good, good.", "Not good."]):
        document.coded_words.described(describe)
    assert sorted(asked) == [",", ".", "good", "not"]


def test_changing_an_answer_does_not_change_the_next():
    run = Coded.of(["good"])
    run.described(lengths)[0] = 0
    assert run.described(lengths).tolist() == [4]


def test_documents_made_from_annotations_are_coded_to_match():
    originals = annotate(["A fine film.", "", "Dull!"])
    for document in as_documents([original.annotation for original in originals]):
        assert document.coded_words.decode() == document.words
        assert document.coded_tags.decode() == document.tags

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.api import explain, explain_all
from sitegen.datasets.imdb import read_imdb
from sitegen.errors import Report
from sitegen.methods.distilled.network import LONGEST_RUN
from sitegen.model import DISTILLED, PAPER, Credits
from sitegen.site.folder import open_site

HERE = Path(__file__).parent  # holds no settings, so it stands for a site with the defaults
with (HERE / "sentences.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
# Texts that the shipped model gets wrong. They stay, so that a better model shows as a pass.
KNOWN_FAILURES = {"What a slow, clumsy, pointless story."}
CREDITS = Credits(
    "Bad Weather", director=("Inès Varnholt",), cast=("Tomas Stone", "Ada Quillfeather")
)


def parse_labels(signs):
    return {sign[:-1]: "positive" if sign[-1] == "+" else "negative" for sign in signs.split()}


def analyse(text, credits=Credits()):  # noqa: B008
    return open_site(HERE, Report()).analyser().analyse([text], [credits])[0]


def opinions(text, credits=Credits(), profiler=DISTILLED):  # noqa: B008
    analysis = analyse(text, credits)
    verdicts = [(m.aspect, m.verdicts.get(profiler)) for m in analysis.mentions]
    return {aspect: verdict.polarity for aspect, verdict in verdicts if verdict and verdict.score}


def marked(text, *values):
    """A test's parameters, marked if the shipped model is known to get the text wrong."""
    mark = pytest.mark.xfail(reason="a known failure of the shipped model")
    return pytest.param(text, *values, id=text, marks=[mark] * (text in KNOWN_FAILURES))


@pytest.mark.parametrize(("text", "signs"), [marked(c["text"], c["expected"] or "") for c in CASES])
def test_each_kind_of_sentence(text, signs):
    expected, found = parse_labels(signs), opinions(text)
    if expected and "overall" not in expected:
        found.pop("overall", None)
    assert found == expected


def test_the_papers_own_example_under_its_own_profiler():
    found = opinions("The screenplay is good but the storyline is poor", profiler=PAPER)
    assert found == {"script": "positive", "story": "negative"}


def test_the_papers_profiler_counts_plot_summary_and_ours_does_not():
    text = "In the story a cruel landlord torments a sick child."
    assert (opinions(text, profiler=PAPER), opinions(text)) == ({"story": "negative"}, {})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Quillfeather is wonderful.", "acting+"),
        ("quillfeather is dreadful", "acting-"),
        ("I thought Stone was superb.", "acting+"),
        ("What an ugly stone.", ""),
        ("Varnholt does a masterful job, but Stone is wooden.", "direction+ acting-"),
        ("Ines Varnholt is brilliant.", "direction+"),
        ("Varnholt's script is awful.", "script-"),
        ("Bad Weather is a delight.", "overall+"),
        ("A cruel, lonely miser (Quillfeather) is robbed by her son.", ""),
    ],
)
def test_names_from_the_credits(text, expected):
    assert opinions(text, CREDITS) == parse_labels(expected)


def test_each_opinion_has_its_own_clause_words_and_people():
    text = "We went on Friday. Ada Quillfeather is wonderful, but Tomas Stone is dreadful."
    found = [
        (text[slice(*m.clause)], verdict.polarity, m.people, text[slice(*m.sentence)], verdict)
        for m in analyse(text, CREDITS).mentions
        if (verdict := m.verdicts.get(DISTILLED))
    ]
    assert [row[:3] for row in found] == [
        ("Ada Quillfeather is wonderful", "positive", ("Ada Quillfeather",)),
        ("Tomas Stone is dreadful", "negative", ("Tomas Stone",)),
    ]
    for (*_, sentence, verdict), word in zip(found, ("wonderful", "dreadful"), strict=True):
        strongest = max(verdict.cues, key=lambda cue: abs(cue.weight))
        assert (sentence, text[strongest.start : strongest.end]) == (text[19:], word)
        assert 0.5 < verdict.confidence <= 1


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Khan gives a wonderful performance.", ()),
        ("Omar Khan gives a wonderful performance.", ("Omar Khan",)),
        ("Omar and Leela give wonderful performances.", ("Omar Khan", "Leela Khan")),
        ("The direction is wonderful.", ("Inès Varnholt",)),
    ],
)
def test_an_opinion_is_put_down_to_a_person_only_when_that_is_clear(text, people):
    credits = Credits("Dust", ("Inès Varnholt",), ("Omar Khan", "Leela Khan"))
    assert [mention.people for mention in analyse(text, credits).mentions] == [people]


def test_nobody_shares_the_fault_of_someone_they_are_set_against():
    text = "Ada Quillfeather gives a wonderful performance, but Tomas Stone is badly miscast."
    mentions = analyse(text, CREDITS).mentions
    sides = [(m.people, v.polarity) for m in mentions if (v := m.verdicts.get(DISTILLED))]
    assert sides == [(("Ada Quillfeather",), "positive"), (("Tomas Stone",), "negative")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        marked("Quillfeather outshines the dreadful Stone.", "Quillfeather+ Stone-"),
        ("Tomas Brennick is terrible.", ""),
        ("Stone plays the king. He is superb.", "Stone+"),
        marked("Stone plays a cruel king, and Quillfeather is superb.", "Quillfeather+"),
        ("Quillfeather está magnífica, pero Stone es horrible.", "Quillfeather+ Stone-"),
    ],
)
def test_each_person_has_their_own_side(text, expected):
    found = {
        person.split()[-1]: verdict.polarity
        for mention in analyse(text, CREDITS).mentions
        if (verdict := mention.verdicts.get(DISTILLED))
        for person in mention.people
    }
    assert found == parse_labels(expected)


def test_an_opinion_needs_no_term():
    assert opinions("She is utterly convincing as the mother.") == {"acting": "positive"}


def test_a_text_longer_than_one_run_is_read_to_its_end():
    plot = " ".join(f"They drive on to town number {number}." for number in range(LONGEST_RUN // 3))
    [mention] = analyse(f"{plot} The music is superb.").mentions
    assert (mention.aspect, mention.sentence[0]) == ("music", len(plot) + 1)


@pytest.mark.parametrize(
    "text",
    [
        "The music is lovely. It is magnificent.",
        marked("Then there is the score. It is magnificent."),
    ],
)
def test_it_stands_for_the_part_just_named(text):
    assert opinions(text) == {"music": "positive"}


def test_a_review_that_is_all_one_quotation_is_read():
    assert opinions('"The acting here is truly superb."') == {"acting": "positive"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12345 !!!",
        "10/10",
        "Een prachtige film met geweldige acteurs.",
        "Bu film gerçekten çok kötü, hiç beğenmedim.",
        "Una pel·lícula molt bona, amb uns actors magnífics.",
        "यह फ़िल्म बहुत अच्छी है",
        "素晴らしい映画でした",
    ],
)
def test_what_cannot_be_read_gets_no_verdict(text):
    explanation = explain(text, HERE)
    assert (explanation.polarity, explanation.methods, explanation.mentions) == (None, {}, ())


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("Boring.", "negative"),
        ("Loved Amélie", "positive"),
        ("Not for me.", "negative"),
        ("Very rewatchable", "positive"),
        ("Brakka and Zorp, what a mess.", "negative"),
        ("😍😍😍", "positive"),
        ("👎", "negative"),
        ("We saw it on a Tuesday.", "neutral"),
    ],
)
def test_short_english_is_english(text, polarity):
    assert explain(text, HERE).polarity == polarity


def test_a_written_rating_changes_no_score():
    plain, low, high = explain_all([f"Quite a ride. {r}" for r in ("", "1/10", "Grade: A+")], HERE)
    assert plain == low == high


def test_a_score_does_not_grow_when_the_text_is_repeated():
    text = "The music is nice. The plot is rather thin. "
    once, often = explain_all([text, text * 12], HERE)
    assert 0 < abs(once.reasons[DISTILLED].score) == abs(often.reasons[DISTILLED].score) < 1


def test_a_negation_is_shown_with_what_it_negates():
    [mention] = explain("The acting isn't very good.", HERE).mentions
    against = [words for words, weight in mention.reasons[DISTILLED].words if weight < 0]
    assert against == ["isn't very good"]


WORDS = """the a plot music film it this Stone Bad Weather is was n't not only but and , ; . ( )
    " -- good awful save cannot ruined by let down make up for about in while expected I 8/10"""


@given(st.lists(st.lists(st.sampled_from(WORDS.split())).map(" ".join), min_size=1, max_size=8))
def test_any_jumble_is_analysed_alike_alone_and_in_a_batch(texts):
    analyser = open_site(HERE, Report()).analyser()
    together = analyser.analyse(texts, [CREDITS] * len(texts))
    assert together == [analyser.analyse([text], [CREDITS])[0] for text in texts]
    for text, analysis in zip(texts, together, strict=True):
        for m in analysis.mentions:
            assert 0 <= m.sentence[0] <= m.clause[0] < m.clause[1] <= m.sentence[1] <= len(text)


def test_real_reviews_are_analysed_alike_alone_and_in_a_batch(datasets):
    texts = [review.text for review in read_imdb(datasets)[::150]]
    analyser = open_site(HERE, Report()).analyser()
    together = analyser.analyse(texts)
    assert sum(len(analysis.mentions) for analysis in together) > len(texts)
    assert together == [analyser.analyse([text])[0] for text in texts]

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.build import build
from sitegen.errors import SiteError
from sitegen.model import DISTILLED, PAPER
from sitegen.profiles.profile import combine
from sitegen.site.corrections import parse_corrections
from sitegen.site.matrix import parse_matrix
from tests.render.records import judged, profile

REVIEW = "---\nrating: 2/10\n---\nThe music is superb, but the plot is dull. The hats are odd.\n"


def signs(site, corrections=""):
    outcome = build(site.write({"corrections.toml": corrections}).root)
    return {name: score.score for name, score in outcome.cards[0].aspects.items()}


def entry(quote, fix):
    return f'[[mention]]\nmovie = "ferry"\nquote = "{quote}"\n{fix}\n'


@pytest.fixture
def ferry(site):
    return site.write({"reviews/Ferry/a.md": REVIEW})


def test_voices_are_counted_not_summed():
    score = combine([0.1, 0.1, 0.1, -1.0, 0.0])
    assert (score.praised, score.faulted, score.neutral, score.score) == (3, 1, 1, 0.5)
    assert not score.thin and combine([1.0, 1.0, 0.0]).thin


@pytest.mark.parametrize(
    ("scores", "learned", "paper"),
    [((0.5, 0.6, -1.0), 0.55, 0.033), ((1.0, -0.5), 0, 0.25), ((0.5, -0.5, -0.5), -0.5, -0.167)],
)
def test_each_profiler_has_its_own_rule_for_a_voice(scores, learned, paper):
    remarks = [(f"Song {n} is so.", "music", score) for n, score in enumerate(scores)]
    [review] = profile(judged(*remarks)).reviews
    assert review.voices == {DISTILLED: {"music": learned}, PAPER: {"music": paper}}


def test_a_review_in_two_minds_moves_no_bar(site):
    site.write({"reviews/ferry/a.md": "The first song is superb. The last song is awful."})
    music = build(site.root).cards[0].aspects["music"]
    assert (music.praised, music.faulted, music.neutral) == (0, 0, 1)


def test_a_long_review_is_one_voice_and_silence_is_not_zero(site):
    rave = " ".join(f"The music is {word}." for word in ("superb", "great", "lovely", "wonderful"))
    site.write({"reviews/ferry/a.md": rave, "reviews/ferry/b.md": "The music is awful."})
    aspects = build(site.root).cards[0].aspects
    assert {name: (a.praised, a.faulted) for name, a in aspects.items()} == {"music": (1, 1)}


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        ("", {"music": 1, "story": -1}),
        (entry("PLOT  is dull", 'polarity = "Positive"'), {"music": 1, "story": 1}),
        (entry("plot is dull", 'aspect = "script"'), {"music": 1, "script": -1}),
        (entry("music is superb", "drop = true"), {"story": -1}),
        (entry("superb but the plot", 'was = "story"\ndrop = true'), {"music": 1}),
        (
            entry("hats are odd", 'aspect = "design"\npolarity = "negative"'),
            {"music": 1, "story": -1, "design": -1},
        ),
        ('[words]\nDull = "positive"', {"music": 1, "story": 1}),
    ],
)
def test_corrections(ferry, corrections, expected):
    assert signs(ferry, corrections) == expected


def test_a_correction_survives_a_rename_and_edits_elsewhere(ferry):
    (ferry.root / "reviews/Ferry/a.md").unlink()
    ferry.write({"reviews/Ferry/b.txt": "I came late. Sadly the plot is\ndull!"})
    assert signs(ferry, entry("the plot is dull", 'polarity = "positive"')) == {"story": 1}


def test_corrections_are_marked_and_change_no_verdict_on_a_review(ferry):
    def published(corrections):
        signs(ferry, corrections)
        folder = ferry.output / "movies/ferry"
        reviews = json.loads((folder / "profile.json").read_bytes())["reviews"]
        marked = "corrected" in (folder / "index.html").read_text(encoding="utf-8").lower()
        return [(review["polarity"], review["methods"]) for review in reviews], marked

    verdicts, marked = published("")
    assert not marked
    assert published('[words]\ndull = "positive"\nodd = "positive"') == (verdicts, True)
    assert published(entry("plot is dull", 'polarity = "positive"')) == (verdicts, True)


def test_entries_that_no_longer_match_are_reported_warm_or_cold(ferry):
    stale = entry("plot is dull", "drop = true") + entry("long gone", "drop = true")
    ferry.write({"corrections.toml": stale + '[words]\nzesty = "positive"'})
    for _ in ("cold", "warm"):
        assert [(w.file, w.line) for w in build(ferry.root).warnings] == [
            ("corrections.toml", 5),
            ("corrections.toml", 10),
        ]


LINES = [
    *("[[mention]]", "[mention]", "[words]", "movie = 1917", 'movie = "x"', 'quote = "(["'),
    *('quote = "a"', "drop = true", 'drop = "?"', 'aspect = "music"', 'aspect = "no"', "was = []"),
    *('polarity = "positive"', '"" = "neutral"', "= =", "a.b = 1", 'quote = """', "mention = [1]"),
]


@given(st.lists(st.sampled_from(LINES) | st.text(max_size=8), max_size=8).map("\n".join))
def test_any_corrections_file_is_read_or_refused_by_name(text):
    try:
        corrections = parse_corrections(text, parse_matrix().aspects)
    except SiteError as error:
        assert {problem.file for problem in error.problems} == {"corrections.toml"}
    else:
        assert len(corrections.mentions) == text.count("[[mention]]")

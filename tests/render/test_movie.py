import json
import re

import pytest
from plotly.graph_objects import Figure

from sitegen.profiles.similarity import Similar
from sitegen.render.charts import bar_chart, figure_json, line_chart
from tests.render.records import judged, profile, voted, words

GOOD = ("The songs are lovely.", "music", 0.8)
BAD = ("The plot is dull.", "story", -0.8)


def figures(page):
    return [json.loads(data) for data in re.findall(r'application/json">(.*?)</script>', page)]


@pytest.mark.parametrize(
    ("votes", "summary"),
    [
        (
            {"acting": (4, 1), "music": (9, 0), "story": (0, 5), "overall": (9, 0)},
            "Praised for music and acting, faulted for story.",
        ),
        ({"music": (5, 0), "story": (0, 1)}, "Praised for music."),
        ({"story": (2, 1)}, "Divided on story."),
        (
            {"music": (1, 0), "story": (0, 1)},
            "In a few mentions, praised for music, faulted for story.",
        ),
        ({"story": (0, 1)}, "In one review, faulted for story."),
    ],
)
def test_the_summary_claims_no_more_than_the_evidence(movie, votes, summary):
    page = movie(voted(**votes))["index.html"]
    assert f'<p class="gist">{summary}</p>' in page
    assert f'og:description" content="{summary}' in page


@pytest.mark.parametrize(
    ("actuals", "verdict"),
    [
        (["negative"], "Negative"),
        (["positive"] * 4 + ["negative"], "Mostly positive"),
        (["positive", "negative"], "Mixed"),
        (["positive", "mixed", "mixed"], "Mixed"),
        ([None, None], "Positive"),
        ([], "No verdict"),
    ],
)
def test_the_verdict_follows_ratings_before_predictions(movie, actuals, verdict):
    page = movie(profile(*(judged(GOOD, actual=actual) for actual in actuals)))["index.html"]
    assert f">{verdict}</strong>" in page


def test_the_aspect_chart_counts_voices_and_marks_thin_evidence(movie):
    page = movie(voted(story=(0, 2), music=(7, 1)))["index.html"]
    praise, fault = figures(page)[0]["data"]
    assert (praise["y"], praise["x"], fault["x"]) == (["Music", "Story"], [7, None], [-1, -2])
    assert fault["marker"]["pattern"]["shape"] == ["", "/"]
    assert "7 for, 1 against 53–98%" in words(page)
    assert "0 for, 2 against too few" in words(page)
    assert "Not mentioned: overall, acting." in page


def test_actual_and_predicted_count_the_same_reviews(movie):
    film = profile(
        judged(GOOD, actual="positive"),
        judged(GOOD, actual="negative"),
        judged(BAD, actual="mixed"),
        judged(GOOD),
        judged(GOOD, actual="positive", unread=True),
    )
    page = movie(film)["index.html"]
    columns = {trace.get("meta"): trace["y"] for trace in figures(page)[-1]["data"]}
    assert columns == {None: [1, 1, 1, 1], "distilled": [3, 0, 1], "nb": [0, 0, 4]}
    assert "agrees with 1 of 2 positive or negative ratings" in page
    assert "agrees with" not in movie(film, sample=True)["index.html"]
    assert page.count("They disagree") == 1
    assert "1 review could not be read" in page


def test_every_figure_is_one_that_plotly_accepts(movie):
    film = profile(judged(GOOD, actual="positive"), judged(BAD))
    drawn = [bar_chart(["1917"], {"a": [1]}, range=[0, 1]), line_chart([0], {"a": [1]}, "x")]
    drawn += figures(movie(film)["index.html"])
    assert [len(Figure(figure).data) for figure in drawn] == [1, 1, 2, 2, 3]


def test_labels_stay_text_in_a_chart_and_its_script():
    figure = bar_chart(["<b>&"], {"a": [1]}) | {"note": "</script><!--"}
    assert figure["data"][0]["x"] == ["&lt;b&gt;&amp;"]
    assert "<" not in figure_json(figure)
    assert json.loads(str(figure_json(figure))) == figure


def test_ratings_are_binned_out_of_ten(movie):
    page = movie(profile(*(judged(GOOD, rating=r) for r in (0, 0.75, 0.8, 1))))["index.html"]
    assert re.findall(r'"([1-9]) rated (\d+)"', page) == [("1", "1"), ("2", "8"), ("1", "10")]
    assert "6.4 out of 10" in page


def test_a_lone_note_gets_no_chart_and_no_interval(movie):
    page = movie(profile(judged(GOOD, actual="positive", rating_text="4/5")))["index.html"]
    assert "The songs are lovely." in words(page)
    assert "Rated 4/5" in page
    assert not re.search(r"chart|histogram|gauge|\d%", page)


def test_two_notes_are_charted_only_if_they_mention_an_aspect(movie):
    note = judged(("Still perfect.", None, 1))
    assert not figures(movie(profile(note, note))["index.html"])
    assert figures(movie(profile(note, judged(GOOD)))["index.html"])
    assert figures(movie(profile(note, note, note))["index.html"])


def test_a_verdict_that_no_rating_backs_says_so(movie):
    for actual, said in ((None, True), ("positive", False)):
        page = movie(profile(judged(GOOD, actual=actual)))["index.html"]
        assert ("Predicted from the text" in page) == said


def test_corrections_are_marked(movie):
    assert "corrected" not in movie(profile(judged(GOOD)))["index.html"].lower()
    page = movie(profile(judged(GOOD, corrected=True), judged(GOOD)))["index.html"]
    assert '<span class="tag">Corrected</span>' in page
    assert "1 corrected by the curator" in page


def test_the_lead_setting_chooses_the_first_profiler(movie):
    page = movie(voted(music=(2, 0)), lead="swn-aaavc")["index.html"]
    assert 'value="swn-aaavc" checked' in page


def test_similar_movies_give_their_reason(movie):
    similar = [Similar("other", "Other", 1999, ("acting", "music"), ("story",))]
    page = movie(voted(music=(2, 0)), similar)["index.html"]
    assert "Other 1999 Also praised for acting and music; faulted for story." in words(page)


def test_two_thousand_reviews_are_all_listed_on_light_pages(movie):
    files = movie(profile(*(judged(GOOD, BAD, id=f"r{n}") for n in range(2000))))
    record = json.loads(files.pop("profile.json"))
    assert len(record["reviews"]) == 2000
    assert sum(page.count("<article") for page in files.values()) == 2000
    assert max(map(len, files.values())) < 60_000


def test_profile_json(movie):
    film = profile(judged(GOOD, actual="negative"), judged(BAD, id="b", unread=True), year=1999)
    record = json.loads(movie(film)["profile.json"])
    assert (record["title"], record["year"], list(record["aspects"])) == ("Film", 1999, ["music"])
    assert record["aspects"]["music"]["praised"] == 1
    assert [(r["id"], r["actual"], r["polarity"], r["methods"]) for r in record["reviews"]] == [
        ("a-review", "negative", "positive", {"distilled": "positive", "nb": "negative"}),
        ("b", None, None, {}),
    ]

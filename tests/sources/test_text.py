"""Markup, front matter and names."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.errors import SiteError
from sitegen.sources import decode, is_ignored, plain_text
from sitegen.sources.formats.post import read_post
from sitegen.sources.names import split_year
from sitegen.sources.reviews import folded_text
from sitegen.support.slugs import fold, slugify

PLAIN = {
    "**Bold _and_ more**, a [link](https://e.org/a_(b))![alt](p.png)": "Bold and more, a link",
    "# Head\nThe acting is\nsuperb.\n\n- one\n- two": "Head\n\nThe acting is superb.\n\none\n\ntwo",
    "**The_end** of `a_b`": "The_end of a_b",
    "Acting: good\nStory: poor": "Acting: good\n\nStory: poor",
    "> They\n> Said\n\nI say": "> They Said\n\nI say",
    "<blockquote><p>A</p><p>B</p></blockquote>Mine": "> A\n\n> B\n\nMine",
    "<P class='x'>Tom &amp; Jerry<BR/>R&D&nbsp;&copyright": "Tom & Jerry\n\nR&D &copyright",
    "a<!-- private -->%%private%%<script>x()</script>{{< youtube 1 >}}{% raw %}b": "ab",
    "[[Jane Doe|She]] directs [[Fog]]![[still.png]]": "She directs Fog",
    "A %% 100% private %%[film][1]\n```dataview\nLIST\n```\n[1]: http://e.org": "A film",
    "> [!note] Mine\n> ==All== of it ^a1b2c3": "Mine\n\nAll of it",
    "> [!quote] Theirs": "> Theirs",
    "{% blockquote Al %}Theirs{% endblockquote %}[Mine]({% link a.md %})": "> Theirs\n\nMine",
    '[box type="a"]Mine[/box] [sic] [quote](https://e.org)': "Mine [sic] quote",
    "The [acting][x] is fine\n\n[x]: https://e.org": "The acting is fine",
    "| A | B |\n|---|--:|\n| Sets | *fine* |": "A B\n\nSets fine",
    "Why:\n1) Sets\n2) Cast\n\n• Score": "Why:\n\n1) Sets\n\n2) Cast\n\nScore",
    "Fine.[^a]\n\n[^a]: On\nvinyl.\n\nThe end.": "Fine.\n\nThe end.\n\nOn vinyl.",
    "***So* good**<br /><br />- one<br>- two": "So good\n\none\n\ntwo",
    "<ul>\n  <li>One</li>\n\n  <li><p>Two</p></li>\n</ul>": "One\n\nTwo",
    "Title\n=====\nText\n\n-=-=-\n\nMore": "Title\n\nText\n\nMore",
    "slow \x96 but \x1b[1mfine\x00": "slow – but fine",
}


@pytest.mark.parametrize(("markup", "text"), PLAIN.items())
def test_markup_goes(markup, text):
    assert plain_text(markup) == text


@pytest.mark.parametrize(
    "text",
    ["f**k, s**t", "** out of ****", "* out of 4", "I <3 <Parasite>", "x <a and b> y", "M*A*S*H"],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain_text(text) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Café", "£5", "haven’t\n3½", "Très bien, à voir. ¡Qué año!"])
def test_short_files_decode(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Отличный фильм, актёры играют прекрасно.", "cp1251"),
        ("素晴らしい映画でした。", "shift_jis"),
        ("정말 좋은 영화였다", "cp949"),
        ("这部电影非常好看，演员很棒", "gbk"),
        ("A fine film", "utf-16-le"),
        ("Un café", "utf-16-be"),
    ],
)
def test_another_encoding_is_refused(text, encoding):
    with pytest.raises(SiteError, match=r"^a\.csv: .*Save it as UTF-8"):
        decode(f"film,review\nFog,{text}\n".encode(encoding), "a.csv")


def test_front_matter_stays_text():
    text = "---\ntitle: No\nyear: 1917\ncast: [A, B]\nparams:\n  rating: 8/10\n---\nBody"
    values, lines, body = read_post(text, "a.md")
    assert [values[k] for k in ("title", "year", "cast", "rating")] == [
        "No",
        "1917",
        "A, B",
        "8/10",
    ]
    assert (lines["rating"], body.strip()) == (6, "Body")


@pytest.mark.parametrize("prose", ["A fine film.", "Warning: it is long.", "# Heading"])
def test_prose_between_rules_is_not_front_matter(prose):
    text = f"---\n{prose}\n---\nMore."
    assert read_post(text, "a.md").body == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("---\nrating: B\ntitle: Alien: Covenant\n---\n", "a.md:3: .*not valid YAML"),
        ("---\nrating: B\nrating: C\n---\n", "a.md:3: .*given twice"),
        ("---\nrating:8/10\n---\n", "a.md:2: .*space after each colon"),
        ("---\nrating: B\nGood.", "a.md:1: .*never closed"),
        ("---\ndraft: true", "a.md:1: .*never closed"),
        ("+++\ndraft = false\ntitle = Fog\n+++\n", "a.md:3: .*not valid TOML"),
        ("---\na: " + "[" * 19_000 + "\n---\n", "not valid YAML"),
        ("---\na: " + "b" * 30_000 + "\n---\n", "longer than"),
    ],
    ids=range(8),
)
def test_bad_front_matter_names_its_line(text, message):
    with pytest.raises(SiteError, match=message):
        read_post(text, "a.md")


def test_only_a_number_in_brackets_is_a_year():
    names = ["1917", "Blade Runner 2049", "1917 (2019)"]
    assert list(map(split_year, names)) == [("1917", None), (names[1], None), ("1917", 2019)]


def test_slugs_are_ordinary_where_they_can_be_and_never_change():
    names = [
        "Dune (1984)",
        "Ame\u0301lie",
        "Wall-E",
        "WALL·E",
        "8½",
        "???",
        "七人の侍",
        "기생충",
        "Con",
    ]
    assert list(map(slugify, names)) == [
        "dune-1984",
        "amelie",
        "wall-e",
        "wall-e-40df4230",
        "8-9c2e8170",
        "a03b221c",
        "b7367577",
        "175ca2d3",
        "con-1143da2b",
    ]


@given(st.text(max_size=200))
def test_any_slug_is_safe_and_its_own_slug(name):
    slug = slugify(name)
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug)
    assert len(slug) <= 80
    assert slugify(slug) == slug


@given(st.text(" \n\t\xa0\u2028>’Aße\u0301", max_size=20))
def test_a_reviews_text_folds_as_any_other_does(markup):
    assert folded_text(text := plain_text(markup)) == fold(text)


def test_a_stray_nul_is_named_with_its_line():
    with pytest.raises(SiteError, match=r"line 2 has a NUL byte"):
        decode(b"review\nGood.\0\n", "a.csv")


def test_editors_files_are_ignored():
    assert all(map(is_ignored, [".a.md.swp", "a.md~", "#a.md#", "~$a.xlsx", "Thumbs.db", "4913"]))
    assert not any(map(is_ignored, ["a.md", "1917", "#Alive"]))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<blockquote>Theirs\n\nMine", "> Theirs\n\nMine"),
        ("<blockquote>Nowhere to end it", "Nowhere to end it"),
        ("<blockquote>A<blockquote>B<blockquote>C</blockquote>D", "> A\n\nB\n\n> C\n\nD"),
    ],
)
def test_a_quotation_left_open_does_not_swallow_the_review(markup, text):
    assert plain_text(markup) == text


def test_the_original_is_mended_as_its_text_is(curator):
    curator.write({"reviews/A/a.md": "*Slow* \x96 but fine"})
    assert curator.only().markdown == "*Slow* – but fine"

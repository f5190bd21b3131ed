"""Whatever shows a sign of privacy is held back, with the reason."""

import json
import time
from datetime import UTC, datetime, timedelta, timezone

import pytest

from sitegen.sources.personal import public_link, public_name, without_addresses
from sitegen.sources.privacy import is_unknown_status

HIDING = [
    *("draft: true", "Draft: maybe", "private: yes", "hidden: true", "password: x", "unlisted: 1"),
    *("published: false", "published:", "publish: no", "dg-publish: false", "public: false"),
    *("status: unlisted", "status: in progress", "visibility: members", "tags: [film, private]"),
    *("date: 2999-01-01", "pubdate: 01/02/2999", "publishDate: soon", "published: 2999-01-01"),
    *("expiryDate: 2001-01-01", "unpublishdate: whenever", "headless: true"),
    *("build:\n  render: never", "_build:\n  list: never", "meta:\n  flags:\n    private: true"),
    *("status: published\nvisibility: private", "audience: only_paid", "keep_it_private: yes"),
    *("visibility: 0", "visibility: 1", "status: 1.0", "status: -1", "visibility: local"),
    *("privacy: yes", "stato: bozza", "rascunho: sim", "tags: [brouillon]", "audience: patrons"),
]
SHOWING = [
    *("draft: false", "draft:", "password: ''", "published: true", "published: 2001-01-01"),
    *("status: publish", "status: watched", "tags: [trash]", "cover:\n  hidden: true"),
    *("publishDate: 13/02/2001", "expiryDate: 2999-01-01", "date: March 2001"),
    *("status: '[[Watched]]'", "menu:\n  main:\n    hidden: true", "publication: none"),
    *("published: 1", "visibility: true", "privacy: public", "estado: Público", "bozza: no"),
    *("build:\n  list: local", "status: ✅", "audience: 85"),
]


@pytest.mark.parametrize("front_matter", HIDING)
def test_any_sign_holds_a_post_back(curator, front_matter):
    curator.write({"reviews/A/a.md": f"---\n{front_matter}\n---\nSecret."})
    assert (curator.texts(), curator.errors, curator.warnings) == ([], [], [])
    assert curator.notes[-1].startswith("reviews/A/a.md: held back: '")


@pytest.mark.parametrize("front_matter", SHOWING)
def test_a_public_post_is_not_held_back(curator, front_matter):
    curator.write({"reviews/A/a.md": f"---\n{front_matter}\n---\nOpen."})
    assert (curator.texts(), curator.notes) == (["Open."], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "+++\n[extra]\ndraft = true\n+++\nSecret."),
        ("a.md", '---json\n{"draft": true}\n---\nSecret.'),
        ("a.md", ';;;\n"title": "A"\n"draft": true\n;;;\nSecret.'),
        ("a.md", "Title: A\nStatus: hidden\nSecret."),
        ("a.md", "title: A\npublished: false\n---\nSecret."),
        ("a.md", "# A\n\nSecret.\n\npublish:: false"),
        ("a.md", "Secret. #private"),
        ("a.html", "---\npublished: false\n---\n<p>Secret.</p>"),
        ("2999-01-01-a.md", "Secret."),
        ("Private notes.md", "Secret."),
        ("a.csv", "review,Public\nSecret.,"),
        ("a.csv", 'review,May we publish it?\nSecret.,"No, thanks"'),
        ("a.csv", "review,Please don't share this\nSecret.,x"),
        ("a.csv", "review,status,is_deleted\nSecret.,published,1"),
        ("a.json", json.dumps({"meta": {"visibility": "friends"}, "reviews": ["Secret."]})),
        ("a.json", json.dumps({"draftReviews": {"items": [{"text": "Secret."}]}})),
    ],
)
def test_each_form_of_a_sign_is_heeded(curator, name, text):
    curator.write({f"reviews/A/{name}": text})
    assert (curator.texts(), curator.errors, len(curator.notes)) == ([], [], 1)


def test_a_blank_status_is_private_only_beside_a_public_one(curator):
    curator.write({"reviews/A/a.csv": "review,status\nOpen,published\nSecret,"})
    curator.write({"reviews/A/b.csv": "review,status\nAlso,\nSecret,draft"})
    assert curator.texts() == ["Also", "Open"]


def test_a_column_that_only_seems_to_be_a_sign_can_be_ignored(curator):
    curator.write({"a.csv": "film,review,status\nFog,Open,on my shelf"})
    assert "unknown values: 'on my shelf'" in curator.imports("a.csv", status=1)
    curator.imports("a.csv", "--ignore-column", "Status")
    assert curator.texts() == ["Open"]


def test_a_folder_named_as_private_is_held_back_unless_it_is_a_film(curator):
    curator.write({"reviews/_drafts/a.md": "Secret", "reviews/Saving Private Ryan/a.md": "One"})
    curator.write({"reviews/trash/a.md": "Two", "reviews/trash/movie.toml": 'title = "Trash"'})
    assert (curator.texts(), len(curator.notes)) == (["One", "Two"], 1)


@pytest.mark.parametrize(
    ("name", "value", "is_unknown"),
    [
        *(("status", value, True) for value in ("Done", "Gesehen", "0", "1", "2")),
        *(("status", value, False) for value in ("Draft", "Followers only", "published", "")),
        *(("published", value, False) for value in ("0", "1", "no", "2999-01-01")),
        ("published", "Online", True),
        ("genre", "Done", False),
    ],
)
def test_only_a_value_that_we_cannot_place_is_unknown(name, value, is_unknown):
    assert is_unknown_status(name, value) is is_unknown


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
@pytest.mark.parametrize("key", ["date", "pubDate", "published"])
@pytest.mark.parametrize("form", ["%Y-%m-%d", "%Y-%m-%d %H:%M"])
def test_a_review_dated_today_is_public_in_every_time_zone(curator, key, form):
    now = datetime.now(timezone(timedelta(hours=14)))
    for name, moment in ("Today", now), ("Later", now + timedelta(days=2)):
        curator.write({f"reviews/A/{name}.md": f"---\n{key}: {moment:{form}}\n---\n{name}"})
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "XXX+12")  # twelve hours behind UTC
            time.tzset()
            assert curator.texts() == ["Today"]
    finally:
        time.tzset()


@pytest.mark.parametrize(
    "front_matter",
    [
        'Просмотрено: 2024-03-02\nОценка: "8"',
        "Режиссёр: Иванов",
        "评分: 8\n标签:\n  - 电影",
        "निर्देशक: कोई",
        "Ημερομηνία θέασης: χθες",
        "Déjà Vu Le: 2024-03-02\nAvec: Léa",
    ],
)
def test_front_matter_in_any_script_is_not_the_review(curator, front_matter):
    curator.write({"reviews/A/a.md": f"---\n{front_matter}\n---\nOpen."})
    assert curator.texts() == ["Open."]


@pytest.mark.parametrize("prose", ["Pros: fine acting\nCons: slow", "Внимание: тише\nВсё хорошо."])
def test_prose_between_two_rules_is_not_front_matter(curator, prose):
    curator.write({"reviews/A/a.md": f"---\n{prose}\n\n---\nOpen."})
    assert prose.split()[-1] in curator.only().text


def test_a_single_file_heeds_the_movie_file_beside_it(curator):
    curator.write({"in/a.md": "Secret", "in/movie.toml": "draft = true"})
    assert "movie.toml beside it says draft" in curator.imports("in/a.md", "--movie", "Fog")
    assert not curator.stored()


@pytest.mark.parametrize(("key", "texts"), [("publishDate", []), ("expiryDate", ["Soon."])])
def test_reading_tells_when_a_date_will_change_the_result(curator, key, texts):
    moment = (datetime.now(UTC) + timedelta(hours=1)).replace(microsecond=0)
    curator.write({"reviews/A/a.md": f"---\n{key}: {moment.isoformat()}\n---\nSoon."})
    assert curator.texts() == texts
    assert time.time() < curator.valid_until == moment.timestamp()


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("ann@e.org", ""),
        ("Ann Pike <a.p@e.org>", "Ann Pike"),
        ("a@e.org (Ann)", "Ann"),
        ("@ann", "@ann"),
    ],
)
def test_an_address_is_no_author(written, name):
    assert public_name(written) == name


@pytest.mark.parametrize(
    ("written", "public"),
    [
        ("Write to ann.p+x@mail.e.org.", "Write to (e-mail address)."),
        ("<ann@e.org> or ann&#64;e.org", "(e-mail address) or (e-mail address)"),
        ("[Tell me](mailto:ann@e.org?subject=Hi)", "Tell me"),
        ('<a href="mailto:ann@e.org">ann@e.org</a>', "(e-mail address)"),
        *((text, text) for text in ("@ann@e.org", "https://e.org/a@b.png", "sh@t, 2@3.50")),
        ("![A still](still@2x.PNG) by ann@2x.com", "![A still](still@2x.PNG) by (e-mail address)"),
    ],
)
def test_an_address_is_taken_out_of_a_text(written, public):
    assert without_addresses(written) == public


def test_no_address_in_a_review_is_imported_or_published(curator):
    row = "Fog,Ask ann@e.org,Good. Write to ann@e.org!"
    curator.write({"a.csv": f"film,headline,review\n{row}", "reviews/A/a.md": "Ask ann@e.org"})
    assert "an e-mail address, but not the rest" in curator.imports("a.csv")
    assert [path for path, data in curator.stored().items() if b"ann@" in data] == [
        "reviews/A/a.md"
    ]
    assert curator.texts() == ["Ask (e-mail address)", "Good. Write to (e-mail address)!"]


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("https://me:pw@e.org/a", "https://e.org/a"),
        ("https://e.org/a?access_token=x&page=2", "https://e.org/a?page=2"),
        ("https://e.org/a?p=1&X-Amz-Signature=x#top", "https://e.org/a?p=1#top"),
        ("https://e.org/a#id_token=x", "https://e.org/a"),
        ("https://e.org/a?from=ann%40e.org", "https://e.org/a"),
        (
            "https://e.org/@ann/a?author=ann&keyword=fog",
            "https://e.org/@ann/a?author=ann&keyword=fog",
        ),
    ],
)
def test_a_link_keeps_no_secret(curator, written, link):
    assert public_link(written) == link
    curator.write({"reviews/A/a.md": f"---\nurl: {written}\n---\n[See]({written})"})
    assert (curator.only().url, curator.only().markdown) == (link, f"[See]({link})")


@pytest.mark.parametrize(
    ("question", "public", "private"),
    [
        ("¿Podemos publicarla?", "Sí", "No"),
        ("Pouvons-nous publier votre avis ?", "Oui", "Non"),
        ("Podemos publicar no site?", "Sim", "Não"),
        ("Dürfen wir sie veröffentlichen?", "Ja", "Nein"),
        ("Possiamo pubblicarla?", "Sì", "No"),
        ("Bitte nicht veröffentlichen", "Nein", "Ja"),
        ("¿Prefiere mantenerla privada?", "No", "Sí"),
    ],
)
def test_a_forms_question_is_heeded_in_each_language(curator, question, public, private):
    curator.write({"reviews/a/a.csv": f"review,{question}\nGood.,{public}\nSecret.,{private}"})
    assert curator.texts() == ["Good."]


def test_a_private_hashtag_is_heeded_in_other_languages(curator):
    curator.write({"reviews/a/a.md": "Secreto. #privado", "reviews/a/b.md": "Bien. #privados"})
    assert curator.texts() == ["Bien. #privados"]


@pytest.mark.parametrize(
    "answer", ["No thanks", "No.", "I'd rather not", "Members only", "Yes, but without my name", ""]
)
def test_consent_needs_a_plain_yes(curator, answer):
    rows = f'Dune,Good.,Yes\nHeat,Fine.,Yes\nJaws,Secret.,"{answer}"'
    curator.write({"form.csv": f"film,review,May we publish your review?\n{rows}"})
    curator.imports("form.csv")
    assert curator.texts() == ["Fine.", "Good."]


def test_import_asks_which_answer_is_consent(curator):
    rows = "Roma,Buena.,Acepto\nTesis,Bonita.,Acepto\nVolver,Secreto.,"
    curator.write({"form.csv": f"película,reseña,Consentimiento\n{rows}"})
    assert "--public Consentimiento=Acepto" in curator.imports("form.csv", status=1)
    curator.imports("form.csv", "--public", "Consentimiento=Acepto")
    assert curator.texts() == ["Bonita.", "Buena."]


@pytest.mark.parametrize(
    "table",
    [
        "review,Publish year\nFine.,2001\nGood.,",
        "The review that we may publish\nFine.\nGood.",
        "review,Keep this private?\nFine.,No thanks\nGood.,\nSecret.,Yes please",
    ],
)
def test_a_word_in_a_heading_holds_back_no_more_than_it_asks(curator, table):
    curator.write({"reviews/A/a.csv": table})
    assert curator.texts() == ["Fine.", "Good."]


@pytest.mark.parametrize(
    ("ticked", "unticked", "answer"), [("checked", "", "checked"), ("Não", "Sim", "Não")]
)
def test_import_asks_about_an_unknown_checkbox_and_obeys(curator, ticked, unticked, answer):
    curator.write({"a.csv": f"film,review,Online\nDune,Good.,{ticked}\nHeat,Secret.,{unticked}"})
    assert f"Online={answer}" in curator.imports("a.csv")
    assert "warning" not in curator.imports("a.csv", "--public", f"Online={answer}")
    assert curator.texts() == ["Good."]


@pytest.mark.parametrize("key", ["share", "state"])
def test_public_makes_any_key_a_status(curator, key):
    curator.write({"in/Dune (1984).md": f"---\n{key}: done\n---\nGood."})
    curator.write({"in/Heat (1995).md": f"---\n{key}: later\n---\nSecret."})
    curator.write({"in/Jaws (1975).md": "Secret."})
    curator.imports("in", "--public", f"{key}=done")
    assert curator.texts() == ["Good."]


@pytest.mark.parametrize("text", ["---\ntags: [🔒 private]\n---\nSecret.", "Secret. #status/draft"])
def test_a_private_tag_may_be_nested_or_have_an_emoji(curator, text):
    curator.write({"reviews/A/a.md": text})
    assert curator.texts() == []


def test_a_private_callout_is_a_comment(curator):
    curator.write({"reviews/A/a.md": "Good.\n\n> [!private] Secret\n> Secret.\n\nFine."})
    assert curator.texts() == ["Good.\n\nFine."]

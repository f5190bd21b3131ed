"""Reviews in the five other languages, through the commands and files that users have."""

import csv
import json

import pytest

from sitegen.api import explain
from sitegen.model import DISTILLED

TWO_MINDS = {
    "es": ("La música es preciosa", ", pero ", "los diálogos son horribles"),
    "fr": ("La musique est magnifique", ", mais ", "les dialogues sont nuls"),
    "pt": ("A trilha sonora é linda", ", mas ", "os diálogos são péssimos"),
    "de": ("Die Musik ist wunderschön", ", aber ", "die Dialoge sind furchtbar"),
    "it": ("La colonna sonora è splendida", ", ma ", "i dialoghi sono pessimi"),
}


def opinions(text, root):
    return {(m.aspect, m.polarity, m.text) for m in explain(text, root).mentions if m.polarity}


@pytest.mark.parametrize("language", TWO_MINDS)
def test_each_opinion_has_its_own_clause(language, site):
    praise, but, fault = TWO_MINDS[language]
    expected = {("music", "positive", praise), ("script", "negative", fault)}
    assert opinions(f"{praise}{but}{fault}.", site.root) == expected


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("Muy buena película", "positive"),
        ("No me ha gustado nada.", "negative"),
        ("Un film magnifique, avec des acteurs formidables.", "positive"),
        ("Ce n'est vraiment pas un bon film.", "negative"),
        ("que filme lindo, amei", "positive"),
        ("Não gostei nem um pouco.", "negative"),
        ("Der Film war schlecht", "negative"),
        ("Der Film ist gar nicht schlecht.", "positive"),
        ("Un capolavoro assoluto.", "positive"),
        ("Non mi è piaciuto per niente.", "negative"),
    ],
)
def test_only_the_lead_model_gives_a_verdict(text, polarity, site):
    assert explain(text, site.root).methods == {DISTILLED: polarity}


def test_a_sites_own_term_is_found_in_the_plural_and_without_its_accent(site):
    site.write({"aspects.toml": '[aspects.subtitles]\nterms = ["subtítulo", "affiche"]\n'})
    spanish = opinions("La historia es genial, pero los subtitulos son horribles.", site.root)
    french = opinions("Je trouve que l'affiche est magnifique.", site.root)
    assert ("subtitles", "negative", "los subtitulos son horribles") in spanish
    assert [found[:2] for found in french] == [("subtitles", "positive")]


@pytest.mark.parametrize(
    "text", ["Le clin d'oeil est horrible.", "Die Grösse ist furchtbar.", "DIE GRÖSSE IST MIES."]
)
def test_a_sites_own_term_is_found_without_its_special_letters(text, site):
    site.write({"aspects.toml": '[aspects.mine]\nterms = ["clin d’œil", "Größe"]\n'})
    assert [found[:2] for found in opinions(text, site.root)] == [("mine", "negative")]


def test_a_contrast_needs_no_accent(site):
    site.write({"aspects.toml": '[aspects.subtitles]\nterms = ["legenda"]\n'})
    found = opinions("As legendas são péssimas porem a trilha é linda.", site.root)
    assert ("subtitles", "negative", "As legendas são péssimas") in found


@pytest.mark.parametrize("text", ["voto 7", "note : 14/20", "nota 7,5", "4 von 5 Sternen"])
def test_a_rating_alone_gets_no_verdict(text, site):
    assert explain(text, site.root).polarity is None


@pytest.mark.parametrize("side", ["positive", "negative"])
def test_a_sites_own_meaning_for_a_word_holds(side, site):
    site.write({"corrections.toml": f'[words]\nlenta = "{side}"\n'})
    found = opinions("La música es lenta.", site.root)
    assert [opinion[:2] for opinion in found] == [("music", side)]


def test_explain_takes_a_language(site):
    found = json.loads(site.run("explain", "--json", "--language", "Italian", "Fantastico!").stdout)
    assert (found["language"], found["polarity"]) == ("it", "positive")
    assert (
        "not a language" in site.run("explain", "--language", "klingonese", "Ok", status=1).stderr
    )


def test_a_build_detects_or_takes_each_language_and_reads_no_other(site):
    site.write(
        {
            "reviews/faro/a.md": "La música es preciosa.\n",
            "reviews/faro/b.md": "---\nlanguage: it\n---\nFantastico!\n",
            "reviews/faro/c.md": "De muziek is prachtig, maar het verhaal is saai.\n",
            "reviews/faro/d.md": "---\nlanguage: tl\n---\nThe music is superb.\n",
        }
    )
    site.run("build")
    with (site.output / "data/reviews.csv").open(encoding="utf-8-sig") as file:
        assert sorted(row["language"] for row in csv.DictReader(file)) == ["es", "it", "nl", "tl"]
    profile = json.loads((site.output / "movies/faro/profile.json").read_text("utf-8"))
    verdicts = {review["id"][0]: review["polarity"] for review in profile["reviews"]}
    assert verdicts == {"a": "positive", "b": "positive", "c": None, "d": None}
    assert profile["aspects"]["music"]["praised"] == 1

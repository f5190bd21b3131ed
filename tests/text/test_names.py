"""Whom a review's words refer to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model import Credits
from sitegen.text import annotate
from sitegen.text.references import find_references

CAST = ("Tom Varley", "Karina Dalmia", "Nicolas Quillfeather", "Will O'Dowd")
CREDITS = Credits("Dust", ("Inès Varnholt",), CAST)


def people(text, language="en", credits=CREDITS):
    [document] = annotate([text], [credits], [language])
    return [reference.person for reference in find_references(document)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom is fine.", "Tom Varley"),
        ("Although Varley tries, it fails.", "Tom Varley"),
        ("Director Varnholt is fine.", "Inès Varnholt"),
        ("Mr. Varley is fine.", "Tom Varley"),
        ("I liked Tom J. Varley here.", "Tom Varley"),
        ("I liked Karina Devi Dalmia here.", "Karina Dalmia"),
        ("I liked Quilfeather here.", "Nicolas Quillfeather"),
        ("I liked Nic Quillfeather here.", "Nicolas Quillfeather"),
        ("I liked Nicholas Quillfeather here.", "Nicolas Quillfeather"),
        ("I liked Nick Quillfeather here.", "Nicolas Quillfeather"),
        ("Tommy Varley is fine.", "Tom Varley"),
        ("I liked O'Dowd here.", "Will O'Dowd"),
        ("I liked Dalmia Karina here.", "Karina Dalmia"),
        ("ines varnholt's best", "Inès Varnholt"),
        ("VARLEY IS GREAT", "Tom Varley"),
    ],
)
def test_ways_to_name_a_person(text, expected):
    assert people(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Brennick is terrible.",
        "Tom Young is terrible.",
        "tom brown is terrible",
        "Shantanu Dalmia is superb.",
        "I loved Kareem Dalmia. Later Dalmia gets dull.",
        "Bill Varley is superb.",
        "Tom J. Brennick is terrible.",
        "Samuel L. Varley is terrible.",
        "Tom van Brennick is terrible.",
        "Tom hardy is terrible.",
        "i will see it again",
        "A trip to the Valley was nice.",
    ],
)
def test_someone_elses_name_is_not_theirs(text):
    assert people(text) == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Regisseurin Varnholt überzeugt."),
        ("de", "Varnholts Regie überzeugt."),
        ("fr", "La mise en scène d'Inès est belle."),
        ("es", "¡Qué grande Varnholt!"),
    ],
)
def test_names_in_other_languages(language, text):
    assert people(text, language) == ["Inès Varnholt"]


LONG_NAMES = ("Antonio de la Vega", "Remo DiCarlo", "Jean-Luc Marot", "Awino Nyang'o")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lo mejor de la película.", None),
        ("Sale Benicio de la Vega.", None),
        ("Sale Antonio de la Rosa.", None),
        ("Sale Jean-Luc Berthier.", None),
        ("Sale De la Vega.", "Antonio de la Vega"),
        ("El Zorro de De la Vega.", "Antonio de la Vega"),
        ("Sale Di Carlo.", "Remo DiCarlo"),
        ("El Jack de Dicarlo.", "Remo DiCarlo"),
        ("Sale Jean-Luc Mareau.", "Jean-Luc Marot"),
        ("Sale Nyang’o.", "Awino Nyang'o"),
    ],
)
def test_names_with_particles_and_hyphens(text, expected):
    assert people(text, "es", Credits("Dust", (), LONG_NAMES)) == [expected] * bool(expected)


def test_a_particle_may_be_joined_to_its_surname():
    credits = Credits("Dust", (), ("Roberto De Luca",))
    assert (
        people("Roberto DeLuca sings. I like Deluca.", credits=credits) == ["Roberto De Luca"] * 2
    )


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("de", "Dalmia spielt die Königin. Sie ist großartig.", 2),
        ("pt", "Dalmia faz a rainha. A atuação dela é incrível.", 2),
        ("es", "Dalmia hace de reina. Con Brennick pasa que él está fatal.", 1),
    ],
)
def test_pronouns_in_other_languages(language, text, count):
    assert people(text, language) == ["Karina Dalmia"] * count


def test_a_shared_surname_is_whoever_was_last_named_in_full():
    credits = Credits("Dust", (), ("Omar Khan", "Leela Khan"))
    text = "Khan sings. Then comes Leela Khan. It rains. Khan dances."
    assert people(text, credits=credits) == ["Leela Khan", "Leela Khan"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Varley plays the king. He is superb.", ["Tom Varley"] * 2),
        ("Varley and Dalmia star. She is superb.", ["Tom Varley", "Karina Dalmia"]),
        ("Varley plays the king. Brennick shows that he can act.", ["Tom Varley"]),
    ],
)
def test_only_a_plain_pronoun_is_followed(text, expected):
    assert people(text) == expected


WORDS = "Tom tom Varley O' Dowd J. Dust Inès İ ß - ' \" is Nic Quilfeather Dalmias".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*WORDS, " ", " ", " "])).map("".join), st.text(max_size=12))
def test_names_never_overlap_whatever_the_credits(text, name):
    [document] = annotate([text], [Credits(name, (name,), CAST)])
    edges = [edge for found in document.names for edge in found[:2]]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)

"""Detecting a language, and splitting and masking text by its rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.support.languages import LANGUAGES
from sitegen.text import annotate
from sitegen.text.language import detect_language


def sentences(text, language):
    [document] = annotate([text], languages=[language])
    return [" ".join(document.words[first:end]) for first, end in document.sentences]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Muy buena película", "es"),
        ("que pelicula tan aburrida dios mio", "es"),
        ("Un film magnifique, avec des acteurs formidables.", "fr"),
        ("j'ai pas aimé", "fr"),
        ("que filme lindo, chorei demais", "pt"),
        ("Der Film war schlecht", "de"),
        ("Che noia, non succede niente.", "it"),
        ("Loved Amélie", "en"),
        ("Pedro Almodóvar at his best", "en"),
        ("> Una obra maestra del cine de todos los tiempos\n\nI disagree.", "en"),
        ("Een prachtige film met geweldige acteurs.", "nl"),
        ("Niesamowity film, polecam każdemu.", "pl"),
        ("Прекрасный фильм, Nolan молодец", None),
        ("Christopher Nolanの最高傑作", None),
        ("Great ¯\\_(ツ)_/¯", "en"),
        ("yeh bahut bekaar hai, mat dekhna", "hi"),
        ("story thodi slow hai but acting zabardast hai", "hi"),
        ("I liked it more than Kuch Kuch Hota Hai", "en"),
        ("Non me gustou nada esta película, é moi aburrida", "gl"),
        ("Kieślowski at his best", "en"),
        ("8/10", None),
    ],
)
def test_detection(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize("text", ["Świetny film", "sıkıcı", "Arcydzieło"])
def test_a_short_note_with_foreign_letters_is_in_none_of_the_six_languages(text):
    assert detect_language(text) not in LANGUAGES


def test_the_title_says_nothing_of_the_language():
    title = "Y tu mamá también"
    assert detect_language(f"{title} is great", title) == "en"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "La Sra. Vega llora. ¿Por qué?", ["la sra . vega llora .", "¿ por qué ?"]),
        (
            "fr",
            "L’acteur dont je parle n'est pas bon.",
            ["l' acteur dont je parle n' est pas bon ."],
        ),
        ("fr", "Il crie « Stop ! » Et puis rien.", ['il crie " stop ! "', "et puis rien ."]),
        ("pt", "O Dr. Lima salva-se. Ótimo!", ["o dr . lima salva-se .", "ótimo !"]),
        ("de", "Am 3. Mai bzw. Juni. Toll.", ["am 3 . mai bzw . juni .", "toll ."]),
        ("it", "Un po' lento. Bella l'idea.", ["un po ' lento .", "bella l' idea ."]),
    ],
)
def test_sentences_and_words(language, text, expected):
    assert sentences(text, language) == expected


@pytest.mark.parametrize(
    ("language", "rating"),
    [
        ("es", "Nota: 8"),
        ("es", "7 sobre 10"),
        ("es", "Le doy cuatro estrellas"),
        ("fr", "Ma note : 14/20"),
        ("fr", "Je mets 2 étoiles"),
        ("pt", "Nota: 10"),
        ("pt", "Três estrelas e meia"),
        ("de", "4 von 5 Sternen"),
        ("de", "Wertung: 7,5"),
        ("it", "Voto: 6"),
        ("it", "Otto su dieci"),
        *(("es", rating) for rating in ("Nota: 7'5", "Puntuacion: 6", "Cuatro estrellas de 5")),
        *(("fr", rating) for rating in ("3 etoiles", "Note globale : 12")),
    ],
)
def test_a_written_rating_is_no_evidence(language, rating):
    assert sentences(f"Ok! {rating} Fin!", language) == ["ok !", "fin !"]


@pytest.mark.parametrize(
    ("language", "text", "kept"),
    [
        ("es", "Mi nota es un 8", ""),
        ("es", "Nota 7,5", ""),
        ("es", "Le doy un ocho", ""),
        ("es", "Le doy un 8 porque emociona", "porque emociona"),
        ("es", "Tres estrellas y media de cinco", ""),
        ("fr", "Ma note est de 7", ""),
        ("pt", "Nota dez pra trilha", "pra trilha"),
        ("de", "Bewertung 7", ""),
        ("it", "Voto 6 e mezzo", ""),
        ("en", "My rating is 8", ""),
        ("es", "le doy dos oportunidades", "le doy dos oportunidades"),
        ("en", "give it ten minutes", "give it ten minutes"),
    ],
)
def test_a_number_is_a_rating_unless_it_counts_something(language, text, kept):
    assert sentences(f"Ok! {text}", language) == ["ok !", *filter(None, [kept])]


def test_a_portuguese_rating_needs_no_colon_at_the_end_of_a_sentence():
    assert sentences("Filme nota 10.", "pt") == ["filme ."]


@pytest.mark.parametrize(
    ("language", "text"),
    [("es", "las dos estrellas brillan"), ("it", "le due stelle"), ("pt", "cada nota da trilha")],
)
def test_what_only_resembles_a_rating_is_kept(language, text):
    assert sentences(text, language) == [text]


@given(st.text() | st.text("lé '’.!?\n«»A1/-"), st.sampled_from(LANGUAGES))
def test_each_token_is_in_one_sentence(text, language):
    [document] = annotate([text], languages=[language])
    covered = [token for first, end in document.sentences for token in range(first, end)]
    assert covered == list(range(len(document.tags))) == list(range(len(document.words)))

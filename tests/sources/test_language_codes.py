import pytest

from sitegen.sources.language_codes import language_code


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("es", ["ES", "es-419", "spa", "Spanish", "espanol", "castellano", "Español (México)"]),
        ("pt", ["pt_BR", "Brazilian Portuguese", "Português do Brasil", "Portugiesisch"]),
        ("gl", ["gl", "Galician", "gallego", "galego"]),
        ("id", ["Bahasa Indonesia"]),
        (None, ["und", "Unknown language", "n/a", "English and Spanish", "klingonese"]),
    ],
)
def test_ways_to_declare_a_language(code, names):
    assert [language_code(name) for name in names] == [code] * len(names)

import pytest

from sitegen.sources.spoilers import warns_of_spoilers

FILLER = "The acting is superb. " * 20


@pytest.mark.parametrize(
    "text",
    [
        *(
            "*** SPOILERS ***",
            "May contain spoilers",
            "Spoiler warning!",
            "(mild spoilers) It sinks.",
        ),
        *("SPOILERS It sinks at last", "I am not sure if this is a spoiler, but it sinks."),
        *("No plot. Spoilers ahead.", "If you don't want spoilers, stop here."),
        FILLER + "Spoiler alert: it sinks.",
    ],
)
def test_a_warning(text):
    assert warns_of_spoilers(text)


@pytest.mark.parametrize(
    "text",
    [
        *("No spoilers here", "Spoiler-free review.", "This review does not contain any spoilers."),
        *("I won't give any spoilers.", "Non-spoiler thoughts:", "Spoilers: none. A fine film."),
        *("The car has a spoiler the size of a door.", "Don't let anyone spoil it."),
        FILLER + "The trailer is one long spoiler for the plot.",
    ],
)
def test_no_warning(text):
    assert not warns_of_spoilers(text)


def test_a_posts_writer_can_overrule_a_reading_of_their_words(curator):
    curator.write({"a.md": "---\nspoiler: false\n---\nSpoilers, the sequel, is dull."})
    curator.imports("a.md", "--movie", "Fog")
    assert not curator.only().spoiler


def test_import_says_that_letterboxd_has_no_spoiler_mark(curator):
    curator.write({"a.csv": "Name,Year,Letterboxd URI,Review\nFog,1999,https://e.org/1,Good."})
    assert "does not say which reviews have spoilers" in curator.imports("a.csv")

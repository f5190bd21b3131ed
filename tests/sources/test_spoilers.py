import re

import pytest

from sitegen.build import build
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
        FILLER + "And then the ship SPOILER sinks with all hands.",
        FILLER + "Be aware that the next sentence is a spoiler. It sinks.",
        "This review may contain spoilers. I can handle the truth. " + "Es una joya del cine. " * 9,
        *("Esta crítica contiene spoilers.", "¡Ojo, espóiler! El barco se hunde."),
        *("Attention, cette critique contient des spoilers.", "Quelques spoilers à venir"),
        *("Esse texto contém spoilers do filme.", "É bom, e no texto há spoilers do final."),
        *("Achtung, diese Kritik enthält Spoiler.", "Spoilerwarnung! Das Schiff sinkt."),
        *("Attenzione: questa recensione contiene spoiler.", "Da qui ci sono spoiler"),
        *("Attention spoil", "[SPOIL] Le bateau coule.", "Je vais divulgâcher la fin."),
        *("Ojo: spoileo el final.", "A partir de aquí destripo la trama.", "SPOLIERS AHEAD"),
        *("Warning: I reveal the ending.", "Esta crítica desvela el final."),
        *("Achtung, ich verrate das Ende.", "Contiene anticipazioni sulla trama."),
        *("This is not spoiler-free.", "Diese Kritik ist nicht ganz spoilerfrei."),
        *("To avoid spoilers, stop reading.", "No sigas leyendo si no quieres spoilers."),
        *("Nao leia se nao quiser spoilers.", "Wer nicht gespoilert werden will, hört hier auf."),
        *("Impossibile parlarne senza spoiler.", "No la mires porque tiene spoilers."),
        *("Espo\u0301iler: el barco se hunde.", "Then the car SPOILER explodes."),
        FILLER + "Sorry for the spoiler, but it sinks.",
        "Der Film ist lang und nicht gut. " * 9 + "Ich muss leider etwas spoilern.",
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
        *("No contiene spoilers.", "Crítica sin spoilers", "Es una reseña libre de spoilers."),
        *("Critique sans spoiler.", "Il n’y a pas de spoilers ici.", "Garanti sans spoilers"),
        *("Sem spoilers!", "Esse texto não contém spoilers.", "NO SPOILERS. A fine film."),
        *("Keine Spoiler.", "Eine spoilerfreie Kritik.", "Diese Kritik enthält keine Spoiler."),
        *("Recensione senza spoiler.", "Non contiene spoiler.", "Non farò spoiler."),
        *("Sans spoil.", "Je ne vais pas divulgâcher la fin.", "No quiero spoilear nada."),
        *("0 spoilers", "Ich spoilere nicht.", "I don't want to give spoilers."),
        *("A spoiled brat.", "The songs spoil the ending.", "Jack el Destripador sale poco."),
        *("El tráiler revela el final.", "This review does not reveal the ending."),
        FILLER + "The trailer is one long spoiler for the plot.",
    ],
)
def test_no_warning(text):
    assert not warns_of_spoilers(text)


FOLDS = [
    "<details><summary>The end</summary>\n\nThe butler is dreadful.\n\n</details>",
    '{{< details summary="The end" >}}The butler is dreadful.{{< /details >}}',
    '{{% details "The end [2]" %}}\nThe butler is dreadful.\n{{% /details %}}',
    "{% details The end %}The butler is dreadful.{% enddetails %}",
    '[details="The end"]The butler is dreadful.[/details]',
    "> [!note]- The end\n> The butler is dreadful.",
    "||The butler is dreadful.||",
    ">!The butler is dreadful.!<",
    "<spoilers>The butler is dreadful.</spoilers>",
    '<span class="inline spoiler">The butler is dreadful.</span>',
    "And then ***spoiler*** the butler is dreadful.",
    "The next sentence is a spoiler. The butler is dreadful.",
]


@pytest.mark.parametrize("settings", ["", 'author = "Me"'])
def test_a_fold_stays_folded_in_every_published_file(curator, site, settings):
    post = "---\ntitle: Fog {} (1999)\ndate: 2024-01-02\n{}---\n{}\n\n{}"
    posts = [("", fold) for fold in FOLDS] + [("tags: [noir, Spoilers]\n", "The butler is poor.")]
    curator.write(
        {f"blog/{n}.md": post.format(n, key, FILLER, text) for n, (key, text) in enumerate(posts)}
    )
    curator.imports("blog")
    site.write(curator.stored() | {"sitegen.toml": f'base_url = "https://e.org/"\n{settings}'})
    build(site.root)
    assert sum("butler" in text for text in curator.texts()) == len(posts)
    for file in site.output.rglob("*.*"):
        assert b"butler" not in outside_folds(file.read_bytes()), file


def outside_folds(page):
    kept, depth = [], 0
    for part in re.split(rb"(</?details\b[^>]*>)", page):
        if part.startswith(b"<details") and (depth or b'"spoiler"' in part):
            depth += 1
        elif part.startswith(b"</details") and depth:
            depth -= 1
        elif not depth:
            kept.append(part)
    return b"".join(kept)


@pytest.mark.parametrize(
    "post",
    [
        "<details open><summary>Cast</summary>Ann</details>",
        "| a || b | c || d |",
        "See the [details] below[/i].",
        "---\ntags: [spoiler-free, no spoilers]\n---\nFine.",
    ],
)
def test_what_is_not_a_fold(curator, post):
    curator.write({"reviews/A/a.md": post})
    assert not curator.only().spoiler


def test_a_posts_writer_can_overrule_a_reading_of_their_words(curator):
    curator.write({"a.md": "---\nspoiler: false\n---\nSpoilers, the sequel, is dull."})
    curator.imports("a.md", "--movie", "Fog")
    assert not curator.only().spoiler


def test_import_says_that_letterboxd_has_no_spoiler_mark(curator):
    curator.write({"a.csv": "Name,Year,Letterboxd URI,Review\nFog,1999,https://e.org/1,Good."})
    assert "does not say which reviews have spoilers" in curator.imports("a.csv")

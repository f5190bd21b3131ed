"""The command `sitegen explain`, which shows why a text is judged as positive or negative."""

from collections.abc import Iterator
from io import StringIO
from typing import TYPE_CHECKING, BinaryIO

import click

from sitegen.errors import printable

if TYPE_CHECKING:
    from sitegen.api import AspectMention, Explanation

_COLOURS = {"positive": "blue", "negative": "red"}
TEXTS_PER_BATCH = 500


@click.command()
@click.argument("text", required=False)
@click.option(
    "--lines", type=click.File("rb"), metavar="FILE", help="One text a line; - for stdin."
)
@click.option("--movie", metavar="NAME", help="Use this movie's credits and corrections.")
@click.option("--language", metavar="CODE", help="The text's language, as in es. Else detected.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each text.")
def explain(
    text: str | None, lines: BinaryIO | None, movie: str | None, language: str | None, as_json: bool
) -> None:
    """Show the verdicts on a text, and the words behind them."""
    import json

    import msgspec

    from sitegen.api import explain_all
    from sitegen.sources import decode
    from sitegen.support.progress import track

    if (text is None) == (lines is None):
        raise click.UsageError("Give either TEXT or --lines FILE.")
    texts = [text or ""]
    if lines:
        texts = [line.rstrip("\n") for line in StringIO(decode(lines.read(), lines.name))]
    starts = range(0, len(texts), TEXTS_PER_BATCH)
    for start in track(starts, "Explaining", len(starts)) if as_json else starts:
        batch = texts[start : start + TEXTS_PER_BATCH]
        explanations = explain_all(batch, movie=movie, language=language)
        for one, explanation in zip(batch, explanations, strict=True):
            if as_json:
                click.echo(json.dumps(msgspec.to_builtins(explanation)))
                continue
            described = "\n".join(_describe(explanation))
            heading = click.style(printable(one), bold=True)
            click.echo(f"{heading}\n{described}\n" if lines else described)


def _describe(explanation: "Explanation") -> Iterator[str]:
    if explanation.polarity is None:
        yield "No verdict: the text is in a language that sitegen does not read, or has no words."
        return
    if explanation.language:
        yield f"Language: {explanation.language}"
    yield f"Verdict: {_coloured(explanation.polarity)}"
    yield from _reasons(explanation)
    for mention in explanation.mentions:
        yield f"\n{mention.aspect}: {_coloured(mention.polarity)}  “{printable(mention.text)}”"
        if mention.people:
            yield f"  about {printable(', '.join(mention.people))}"
        yield from _reasons(mention)
    if not explanation.mentions:
        yield "\nNo aspect is found."


def _reasons(found: "Explanation | AspectMention") -> Iterator[str]:
    for method, reason in found.reasons.items():
        words = printable(", ".join(f"{word} {weight:+.2f}" for word, weight in reason.words))
        yield f"  {method:<10} {found.methods[method]:<8} {reason.score:+6.2f}  {words}".rstrip()


def _coloured(polarity: str) -> str:
    return click.style(polarity, fg=_COLOURS.get(polarity), bold=True)


COMMANDS = [explain]

"""The commands `sitegen init`, `build`, `serve` and `export`."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sitegen.cli.output import complain, say
from sitegen.errors import Problem, Report
from sitegen.support.plurals import counted

if TYPE_CHECKING:
    from sitegen.build import Outcome
    from sitegen.model import Card
    from sitegen.site.settings import Config

MOST_WARNINGS = 50  # that are printed
MOST_NOTES = 5  # of one kind that are printed


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a small site in DIR. No file is overwritten."""
    from sitegen.site.scaffold import scaffold

    for path, created in scaffold(folder):
        click.echo(f"{'created' if created else 'kept':>8}  {path}")
    click.echo("\nNext, in that folder: sitegen serve --watch")
    click.echo("To publish: sitegen deploy")


@click.command()
@click.option(
    "--output", "-o", type=click.Path(path_type=Path), metavar="DIR", help="[default: _site]"
)
@click.option("--strict", is_flag=True, help="Fail on any warning.")
@click.option("--base-url", metavar="URL", help="Where the site will be; overrides sitegen.toml.")
def build(output: Path | None, strict: bool, base_url: str | None) -> None:
    """Build the site from reviews/ and content/."""
    started = time.perf_counter()
    from sitegen.build import build

    root = Path.cwd().resolve()
    outcome = build(root, output, strict=strict, base_url=base_url)
    print_warnings(outcome)
    where = outcome.output.relative_to(root) if root in outcome.output.parents else outcome.output
    written = f": {counted(outcome.written, 'file')} written to {where}{os.sep}"
    _print_summary(outcome.config, outcome.cards, time.perf_counter() - started, written)


@click.command()
@click.option("--watch", is_flag=True, help="Reload the page after each save.")
@click.option("--poll", is_flag=True, help="Watch by polling, as a network disk needs.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a phone connect."
)
def serve(watch: bool, poll: bool, port: int, host: str) -> None:
    """Preview the site in a browser, and check its opinions at the desk."""
    from sitegen.serve.preview import serve

    with suppress(KeyboardInterrupt):
        root = Path.cwd().resolve()
        serve(root, _Terminal(), host=host, port=port, watch=watch or poll, poll=poll)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def export(folder: Path) -> None:
    """Write the site's data to DIR as CSV, including review text that the site does not show."""
    from sitegen.export import export

    paths, report = export(Path.cwd(), folder)
    complain("warning", report.warnings[:MOST_WARNINGS])
    say(f"Wrote {', '.join(path.name for path in paths)} to {folder}{os.sep}")


class _Terminal:
    """Prints the address, warnings and errors of `sitegen serve` in the terminal."""

    complain = staticmethod(complain)

    def ready(self, url: str) -> None:
        click.echo(f"Serving {url} (Ctrl-C stops)")

    def loaded(self, config: "Config", cards: list["Card"], report: Report, seconds: float) -> None:
        print_warnings(report)
        _print_summary(config, cards, seconds)


def print_warnings(found: "Outcome | Report") -> None:
    _print_notes(found.notes)
    complain("warning", found.warnings[:MOST_WARNINGS])
    if (more := len(found.warnings) - MOST_WARNINGS) > 0:
        complain("warning", [Problem("", f"and {more:,} more, which --strict lists")])


def _print_summary(config: "Config", cards: list["Card"], seconds: float, ending: str = "") -> None:
    say(
        f"Built {counted(len(cards), config.noun, config.nouns)} from "
        f"{counted(sum(card.reviews for card in cards), 'review')} in {seconds:.1f} s{ending}"
    )
    if unread := sum(card.unread for card in cards):
        click.echo(f"{counted(unread, 'review')} got no verdict: another language, or no words.")


def _print_notes(notes: list[Problem]) -> None:
    by_kind: dict[str, list[Problem]] = {}
    for note in notes:
        by_kind.setdefault(note.fix, []).append(note)
    for alike in by_kind.values():
        complain("note", alike[:MOST_NOTES])
        if (more := len(alike) - MOST_NOTES) > 0:
            complain("note", [Problem("", f"and {more:,} more like these")])


COMMANDS = [init, build, serve, export]

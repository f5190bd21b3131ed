"""The command `sitegen enrich`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sitegen.cli.output import complain, say
from sitegen.support.plurals import counted

if TYPE_CHECKING:
    from sitegen.importing.enrich.report import EnrichReport

MOST_LISTED = 20  # Of each kind of line, except in a dry run.


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--tmdb", is_flag=True, help="Ask TMDB, with your token from TMDB_TOKEN.")
@click.option("--refresh", is_flag=True, help="With --tmdb, ask again for what it gave before.")
@click.option("--dry-run", is_flag=True, help="List all that would change, and write nothing.")
def enrich(file: Path | None, tmdb: bool, refresh: bool, dry_run: bool) -> None:
    """Fill in missing years, credits, genres and posters.

    FILE is a table or JSON file of films, or one of IMDb's dumps. What you wrote is never changed.
    """
    from sitegen.importing.enrich.report import EnrichReport

    if tmdb == bool(file):
        raise click.UsageError("Give either a FILE or --tmdb.")
    if refresh and not tmdb:
        raise click.UsageError("--refresh goes with --tmdb.")
    root, report = Path.cwd().resolve(), EnrichReport()
    if file:
        from sitegen.importing.enrich.from_file import enrich_from_file

        enrich_from_file(root, file, report, dry_run)
    else:
        from sitegen.importing.enrich.from_tmdb import enrich_from_tmdb
        from sitegen.importing.enrich.tmdb_client import Client

        enrich_from_tmdb(root, Client(_token()), report, refresh, dry_run)
    _print_report(report, dry_run)
    report.check()


def _token() -> str:
    """Get TMDB's token from the environment or a prompt, so that it stays out of shell history."""
    from sitegen.importing.enrich.tmdb_client import TOKEN_VARIABLE

    token = os.environ.get(TOKEN_VARIABLE, "")
    if not token and sys.stdin.isatty():
        token = click.prompt("Your TMDB API Read Access Token", hide_input=True, err=True)
    return token


def _print_report(report: "EnrichReport", dry_run: bool) -> None:
    limit = None if dry_run else MOST_LISTED
    filled = [f"{path}: {', '.join(keys)}" for path, keys in report.filled.items()]
    for line in filled[:limit]:
        say(line)
    # Only the curator can settle an ambiguous match, so each one is listed.
    complain("warning", [*report.warnings[:limit], *report.unmatched[:limit], *report.ambiguous])
    if limit and (more := len(report.warnings[limit:]) + len(report.unmatched[limit:])):
        say(f"--dry-run lists {counted(more, 'more warning')}.")
    say(
        f"{'Would enrich' if dry_run else 'Enriched'} {counted(len(filled), 'movie')}; "
        f"{report.unchanged:,} unchanged, {len(report.ambiguous):,} ambiguous, "
        f"{len(report.unmatched):,} not found."
    )


COMMANDS = [enrich]

"""The command `sitegen import`."""

from pathlib import Path
from typing import Any

import click

from sitegen.cli import import_options


@click.command("import", params=list(import_options.OPTIONS))
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--forget", is_flag=True, help="Drop the options remembered for this source.")
@click.option(
    "--overwrite",
    type=click.Path(resolve_path=True, path_type=Path),
    multiple=True,
    help="Take the source's version of this review or folder, though you have changed it.",
)
@click.option("--hindi-films", is_flag=True, help="Import the Hindi films of the fetched aclImdb.")
def import_reviews(
    file: Path | None,
    dry_run: bool,
    forget: bool,
    overwrite: tuple[Path, ...],
    hindi_films: bool,
    **given: Any,
) -> None:
    """Add the reviews in a table, a post, a feed, a folder or a zip to reviews/.

    It asks when it is unsure, and remembers your answers and options in imports.toml. Running it
    again follows what has changed in the source, and keeps your edits. The exit status is 3 if
    faulty rows or files were left out and the rest were imported.
    """
    from sitegen.cli.import_steps import run_import

    if hindi_films == bool(file):
        raise click.UsageError("Give either a FILE or --hindi-films.")
    run_import(file, given, dry_run=dry_run, forget=forget, overwrite=overwrite)


COMMANDS: list[click.Command] = [import_reviews]

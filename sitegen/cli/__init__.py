"""The command line. Each command imports what it needs when it runs, so --help is instant."""

import io
import os
import sys
from typing import Any

import click

from sitegen.cli import building, deploying, enriching, explaining, importing, studying
from sitegen.cli.output import complain
from sitegen.errors import SiteError, from_os


class _Commands(click.Group):
    """sitegen's commands. A user's mistake is printed as a message, and the exit status is 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SiteError as error:
            problems = error.problems
        except BrokenPipeError:
            raise
        except OSError as error:
            problems = (from_os(error),)
        complain("error", problems)
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Commands,
    commands=[
        command
        for module in (building, deploying, importing, enriching, explaining, studying)
        for command in module.COMMANDS
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="sitegen-reviews")
def main() -> None:
    """Turn folders of reviews into a site that shows what reviewers thought of each part.

    Run commands in the site's folder, the one that holds reviews/.
    """
    # Our matrices are small: more threads would not help. Processes share the work instead.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

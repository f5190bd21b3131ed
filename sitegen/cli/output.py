"""What commands print. No text of the user's reaches a terminal as an instruction."""

from collections.abc import Iterable
from typing import Literal

import click

from sitegen.errors import Problem, printable


def say(line: str) -> None:
    click.echo(printable(line))


def complain(level: Literal["error", "warning", "note"], problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.echo(f"{level}: {problem}", err=True)

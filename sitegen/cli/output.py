"""Print the commands' output. Control characters are removed, since a terminal would obey them."""

from collections.abc import Iterable
from typing import Literal

import click

from sitegen.errors import Problem, printable


def say(line: str) -> None:
    click.echo(printable(line))


def complain(
    level: Literal["error", "warning", "note", "left out"], problems: Iterable[Problem]
) -> None:
    for problem in problems:
        click.echo(f"{level}: {problem}", err=True)

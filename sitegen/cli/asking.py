"""Ask the questions of `sitegen import`. With no terminal, print the options that answer them."""

import re
import sys
from collections.abc import Iterable
from typing import Literal

import click
from msgspec.structs import replace

from sitegen.cli.output import complain, say
from sitegen.errors import Choice, Problem, Question, printable


def can_ask() -> bool:
    """Whether a person sees the output and can type an answer."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: Question) -> list[str]:
    """Show a question with numbered choices, and return the answer as command-line arguments."""
    say(str(replace(question, fix="")))
    for number, choice in enumerate(question.choices, 1):
        say(f"  {number}. {choice.label}")

    def chosen(typed: str) -> list[Choice]:
        by_number = {str(n): choice for n, choice in enumerate(question.choices, 1)}
        numbers = re.split(r"[\s,]+", typed.strip(" ,."))
        if not by_number.keys() >= set(numbers) or (numbers[1:] and not question.allows_several):
            raise click.BadParameter(f"Type a number from 1 to {len(by_number)}.")
        return [by_number[number] for number in numbers]

    prompt = "Which ones (as in 1 2)" if question.allows_several else "Which one"
    arguments = []
    for choice in click.prompt(prompt, value_proc=chosen):
        value = click.prompt(str(choice.value).capitalize()) if choice.is_typed else choice.value
        arguments += [choice.option] if value is None else [choice.option, value]
    return arguments


def complain_with_choices(level: Literal["error", "warning"], problems: Iterable[Problem]) -> None:
    """Print problems. If one is a question, list the command-line options that answer it."""
    offered = set()
    for problem in problems:
        complain(level, [problem])
        if isinstance(problem, Question) and problem.choices not in offered:
            offered.add(problem.choices)
            width = max((len(choice.flag) for choice in problem.choices), default=0)
            for choice in problem.choices:
                click.echo(printable(f"  {choice.flag:{width}}   {choice.label}"), err=True)

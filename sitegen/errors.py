"""Problems that are the user's to fix, and that reach them without a traceback."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct


class Problem(Struct, frozen=True):
    file: str  # from the site's root where it is inside the site; empty if no file is at fault
    cause: str
    fix: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        sentences = [_ended(part) for part in (self.cause, self.fix) if part]
        return printable(" ".join([f"{place}:", *sentences] if place else sentences))


class SiteError(Exception):
    """One or more problems that stop the command."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """A report gathers problems, so that one run can tell of them all."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.notes: list[Problem] = []  # These are no fault, such as a draft that is held back.
        self.valid_until = math.inf  # the POSIX time when an embargo ends or a review expires

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Note a SiteError and carry on after the block."""
        try:
            yield
        except SiteError as error:
            self.errors.extend(error.problems)

    def check(self) -> None:
        if self.errors:
            raise SiteError(*self.errors)


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith("?") else sentence.rstrip(".") + "."


def from_os(error: OSError) -> Problem:
    fixes = {
        PermissionError: "Check who may read and write it",
        FileNotFoundError: "If it was being moved or deleted, try again",
    }
    return Problem(
        str(error.filename or ""), error.strerror or str(error), fixes.get(type(error), "")
    )


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)

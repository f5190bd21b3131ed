"""Errors, warnings and notes about the user's files. They are shown without a traceback."""

import math
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from msgspec import Struct


class Kind(Enum):
    """What happens to the file or row that a problem is about, such as being skipped.

    Code should test this value, and not the text of the problem's message.
    """

    OTHER = "other"
    HELD_BACK = "held back"  # The item is private.
    SKIPPED = "skipped"  # The item is not a review, or is a duplicate.
    LEFT_OUT = "left out"  # One row or file is faulty. It stops a build, but not an import.


class Problem(Struct, frozen=True):
    """An error, a warning or a note, with its place and the way to fix it."""

    file: str  # from the site's root where it is inside the site; empty if no file is at fault
    cause: str
    fix: str = ""
    line: int | None = None
    kind: Kind = Kind.OTHER

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        sentences = [_ended(part) for part in (self.cause, self.fix) if part]
        return printable(" ".join([f"{place}:", *sentences] if place else sentences))


class Choice(Struct, frozen=True):
    """One possible answer to a `Question`: an option of `sitegen import`, with its value."""

    label: str  # what the answer means, with sample values from the file
    option: str  # as in "--rating-column"
    value: str | None = None  # None for an option that takes no value
    is_typed: bool = False  # The user types the value, and `value` is a placeholder such as TITLE.

    @property
    def flag(self) -> str:
        """Return this choice as command-line text: the option, then its value if it has one."""
        return self.option if self.value is None else f"{self.option} {shlex.quote(self.value)}"


class Question(Problem, frozen=True):
    """A problem that the user can solve by choosing an answer when `sitegen import` asks.

    It is reported as an error if the file cannot be read without an answer, and as a warning if a
    safe guess exists. Commands that cannot ask, such as `build`, just print it.
    """

    choices: tuple[Choice, ...] = ()
    is_required: bool = True  # Without a terminal, import stops. Otherwise it only warns.
    allows_several: bool = False


class SiteError(Exception):
    """One or more problems that stop the command."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """The problems found so far, collected so that one run can list them all."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.notes: list[Problem] = []  # These are not faults: a draft that is held back, for one.
        self.valid_until = math.inf  # the POSIX time when an embargo ends or a review expires

    @contextmanager
    def catching(self) -> Iterator[None]:
        """If the `with` block raises a SiteError, record its problems as errors and go on."""
        try:
            yield
        except SiteError as error:
            self.errors.extend(error.problems)

    def check(self) -> None:
        """Raise a SiteError if any error has been recorded."""
        if self.errors:
            raise SiteError(*self.errors)


def skipped(file: str, why: str, fix: str = "", line: int | None = None) -> Problem:
    """Return the warning for an item that is not read, such as a row with no text."""
    return Problem(file, f"skipped: {why}", fix, line, Kind.SKIPPED)


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith("?") else sentence.rstrip(".") + "."


def from_os(error: OSError) -> Problem:
    """Describe an error of the operating system as a problem with a file."""
    fixes = {
        PermissionError: "Check who may read and write it",
        FileNotFoundError: "If it was being moved or deleted, try again",
    }
    return Problem(
        str(error.filename or ""), error.strerror or str(error), fixes.get(type(error), "")
    )


def printable(text: str) -> str:
    """Replace control characters with spaces, so that the text is safe to print in a terminal."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)

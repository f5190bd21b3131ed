"""The steps of `sitegen import`: read a source, ask what is unclear, and store the reviews."""

import json
import shlex
import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from sitegen.cli import import_options
from sitegen.cli.asking import ask, can_ask, complain_with_choices
from sitegen.cli.import_options import Values
from sitegen.cli.output import complain, say
from sitegen.errors import Kind, Problem, Question, Report, SiteError
from sitegen.importing.answers import ANSWERS_FILE, Answers, AnswerStore
from sitegen.importing.changes import Change, count_entries, describe
from sitegen.importing.gather import Gathered, gather, path_from_site
from sitegen.importing.hindi_films import gather_hindi_films
from sitegen.importing.plan import ImportPlan
from sitegen.importing.reading import describe_reading
from sitegen.importing.starter import untouched_placeholders
from sitegen.site.settings import Config
from sitegen.sources import read_config
from sitegen.support.languages import ENGLISH, LANGUAGE_NAMES
from sitegen.support.locks import exclusive
from sitegen.support.plurals import counted

PROBLEMS_LISTED = 10  # of each kind
SOME_LEFT_OUT = 3  # the exit status when only a part of the source was imported


class _Attempt(NamedTuple):
    """The result of reading a source with one set of options."""

    values: Values
    gathered: Gathered
    report: Report
    remembered: Answers | None = None  # the entry that some of the options came from


def run_import(
    file: Path | None, given: Values, *, dry_run: bool, forget: bool, overwrite: tuple[Path, ...]
) -> None:
    """Import a file, or the Hindi films if `file` is None, and print what changes."""
    root = Path.cwd().resolve()
    config = read_config(root)
    source = path_from_site(file, root) if file else "hindi-films"
    answers = AnswerStore(root, file.resolve().name if file else source, source)
    if file:
        attempt = _read(file, root, config, given, None if forget else answers)
    else:
        attempt = _Attempt(given, Gathered([], gather_hindi_films(given["group"])), Report())
    values, gathered, report, remembered = attempt
    _stop_on_errors(report)
    for line in describe_reading(gathered, config.ratings):
        say(line)

    with exclusive(root):
        may_move = not values["movie"]
        plan = ImportPlan(
            root, config, report, source, gathered.records, overwrite=overwrite, may_move=may_move
        )
        if not plan.changes:
            _explain_nothing(report, str(file))
        _stop_on_errors(report)
        complain("note", _abridged(report.notes))
        complain_with_choices("warning", _abridged(report.warnings))
        complain("left out", report.errors)
        if not dry_run:
            plan.save()
        for line in describe(plan.changes, dry_run):
            say(line)
        if any(change.outcome == "added" for change in plan.changes):
            _retire_placeholders(root, dry_run)
            _advise(gathered, config)
        arguments = import_options.as_arguments(values)
        if file and not dry_run and answers.save(arguments, gathered.batches, remembered):
            say(f"Remembered in {ANSWERS_FILE}: {shlex.join(arguments)}")
    say(_totals(plan.changes, gathered, report, dry_run))
    if report.errors:
        raise click.exceptions.Exit(SOME_LEFT_OUT)


def _read(
    file: Path, root: Path, config: Config, given: Values, answers: AnswerStore | None
) -> _Attempt:
    """Read a source with its remembered options, and again after each answer to a question."""

    def read_with(values: Values, remembered: Answers | None = None) -> _Attempt:
        gathered, report = Gathered([], []), Report()
        with report.catching():
            gathered = gather(file, root, import_options.as_options(values), config, report)
        if not gathered.batches:
            _explain_nothing(report, str(file))
        return _Attempt(values, gathered, report, remembered)

    for entry in answers.candidates() if answers else ():
        try:
            values = import_options.recall(shlex.split(entry.options), given, file)
        except click.UsageError as error:
            cause = f"the options of {entry.name} are not valid: {error.format_message()}"
            raise SiteError(Problem(ANSWERS_FILE, cause, "Correct them, or add --forget")) from None
        attempt = read_with(values, entry)
        if answers and answers.fits(entry, attempt.gathered.batches):
            say(f"From {ANSWERS_FILE}: {entry.options} (--forget drops these)")
            break
    else:
        attempt = read_with(given)

    asked: set[Question] = set()
    while can_ask() and (question := _next_question(attempt.report, asked)):
        try:
            answer = import_options.parse(ask(question))
        except click.UsageError as error:
            say(error.format_message())
            continue
        asked.add(question)
        attempt = read_with(import_options.combine(attempt.values, answer), attempt.remembered)
    return attempt


def _next_question(report: Report, asked: set[Question]) -> Question | None:
    """Return the next question to ask the user, or None if there is none left.

    It is also None if there is an error that would stop the import whatever the user answers.
    """
    if any(not isinstance(e, Question) and e.kind is not Kind.LEFT_OUT for e in report.errors):
        return None
    # A file that was skipped, beside others that were read, is not worth a question.
    problems = [*report.errors, *(w for w in report.warnings if w.kind is not Kind.SKIPPED)]
    return next(
        (p for p in problems if isinstance(p, Question) and p.choices and p not in asked), None
    )


def _explain_nothing(report: Report, file: str) -> None:
    """Add errors to the report of an import that found no review, so that the import fails.

    Nothing is added if reviews were found but were held back as private.
    """
    if report.errors:
        report.errors = [replace(error, kind=Kind.OTHER) for error in report.errors]
    elif not any(problem.kind is Kind.HELD_BACK for problem in [*report.notes, *report.warnings]):
        fix = "Give a table, Markdown or text file of reviews, or a folder or zip of them"
        report.errors = report.warnings or [Problem(file, "holds no review", fix)]
        report.warnings = []


def _stop_on_errors(report: Report) -> None:
    """Print the errors and exit, if the import has an error or a question that must be answered.

    An error that only leaves one row or file out of the import does not cause an exit.
    """
    doubts = [w for w in report.warnings if isinstance(w, Question) and w.kind is not Kind.SKIPPED]
    errors = [error for error in report.errors if error.kind is not Kind.LEFT_OUT]
    errors += [question for question in doubts if question.is_required]
    if errors:
        complain_with_choices("warning", _abridged([q for q in doubts if not q.is_required]))
        complain_with_choices("error", _abridged(errors))
        raise click.exceptions.Exit(1)


def _totals(changes: list[Change], gathered: Gathered, report: Report, dry_run: bool) -> str:
    counts = Counter(change.outcome for change in changes)
    added = [change for change in changes if change.outcome == "added"]
    movies = len({change.film for change in added})
    skipped = sum(warning.kind is Kind.SKIPPED for warning in report.warnings)
    read = {batch.path for batch in gathered.batches}
    others = {
        "updated": counts["updated"],
        "moved": counts["moved"],
        "withdrawn": counts["withdrawn"],
        "kept as you have them": counts["kept"],
        "held back": sum(
            one.record.is_private and one.record.path in read for one in gathered.records
        ),
        "left out": len(report.errors),
    }
    return (
        f"{'Would add' if dry_run else 'Added'} {count_entries(added)} "
        f"of {counted(movies, 'movie')}; "
        + "".join(f"{count:,} {what}, " for what, count in others.items() if count)
        + f"{counts['known']:,} already imported, {skipped:,} skipped."
    )


def _retire_placeholders(root: Path, dry_run: bool) -> None:
    for path in untouched_placeholders(root):
        if not dry_run:
            remove = shutil.rmtree if (root / path).is_dir() else Path.unlink
            remove(root / path)
        say(f"{'Would remove' if dry_run else 'Removed'} {path}, which was only an example.")


def _advise(gathered: Gathered, config: Config) -> None:
    from sitegen.importing.language import main_language  # It loads NumPy, which is slow.

    if gathered.is_letterboxd_export:
        say(
            "Letterboxd's export does not say which reviews have spoilers. Those that do not warn "
            "of them are shown unfolded until you add spoiler: true to their files."
        )
    if not config.author and (name := gathered.sole_author()) is not None:
        setting = f"author = {json.dumps(name or 'Your Name', ensure_ascii=False)}"
        say(f"If these reviews are your own, put {setting} in sitegen.toml to publish them whole.")
    code = None if "language" in config.model_fields_set else main_language(gathered.records)
    if code in LANGUAGE_NAMES and code != ENGLISH:
        say(
            f"Most of these reviews are in {LANGUAGE_NAMES[code]}. "
            f'For pages in that language, put language = "{code}" in sitegen.toml.'
        )


def _abridged(problems: list[Problem]) -> list[Problem]:
    """Shorten a list of problems for printing.

    Of the problems that suggest the same fix, the first few are kept, and the rest become one
    message such as "and 12 more like these".
    """
    kinds: Counter[str] = Counter()
    listed = []
    for problem in problems:
        kinds[problem.fix] += 1
        if kinds[problem.fix] <= PROBLEMS_LISTED:
            listed.append(problem)
    return listed + [
        Problem("", f"and {count - PROBLEMS_LISTED:,} more like these", fix)
        for fix, count in kinds.items()
        if count > PROBLEMS_LISTED
    ]

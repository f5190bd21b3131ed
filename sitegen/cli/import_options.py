"""The options of `sitegen import` that say how to read a source, and that are remembered for it."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from sitegen.importing.gather import Options

Values = Mapping[str, Any]  # by the options' names in Python, as click parses them

_FIELDS = (
    "text movie year rating label author date watched summary url spoiler language group outlet id"
)
_WHICH_MOVIE = {"movie", "movie_from", "movie_column", "titles"}


def _check_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> Any:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter("it is not known. Try cp1250, mac_roman or shift_jis.") from None
    return name


def _check_scale(_context: click.Context, _option: click.Parameter, scale: float | None) -> Any:
    if scale is not None and not 0 < scale < math.inf:
        raise click.BadParameter("it must be above 0, as in --scale 10.")
    return scale


def _check_public(_context: click.Context, _option: click.Parameter, pairs: tuple[str]) -> Any:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write the column and its value, as in --public status=Done.")
    return pairs


def _option(flag: str, about: str, **settings: Any) -> click.Option:
    return click.Option([flag], help=about, **settings)


OPTIONS = [
    _option("--movie", "The movie of every review, as in 'Dune (1984)'.", metavar="TITLE"),
    _option(
        "--movie-from",
        "Take each review's movie from the name of its file or folder.",
        type=click.Choice(["file", "folder"]),
    ),
    _option(
        "--titles",
        "A second table that gives each movie's title by its id.",
        type=click.Path(dir_okay=False, path_type=Path),
    ),
    _option(
        "--scale",
        "What bare numbers are rated out of.",
        type=float,
        metavar="N",
        callback=_check_scale,
    ),
    _option("--zero", "What a rating of 0 means.", type=click.Choice(["unrated", "lowest"])),
    _option("--group", "The group of every review, as in Critics.", metavar="NAME"),
    _option(
        "--public",
        "A value of a column such as status that means public. Repeat it for each value.",
        metavar="COLUMN=VALUE",
        multiple=True,
        callback=_check_public,
    ),
    _option(
        "--posts",
        "Whether a post with no rating, year or director is a review too.",
        type=click.Choice(["all", "reviews"]),
    ),
    _option("--diary", "Also bring viewings and ratings that have no review.", is_flag=True),
    _option("--tags", "Copy the reviews' tags to their movies.", is_flag=True),
    _option(
        "--encoding",
        "As in shift_jis, if it is not UTF-8.",
        metavar="NAME",
        callback=_check_encoding,
    ),
    _option("--day-first/--month-first", "How to read 01/02/2024.", default=None),
    _option("--ignore-column", "Leave this column unread.", metavar="NAME", multiple=True),
    *(
        _option(f"--{f}-column", f"Take the {f} from this column ('' for none).", metavar="NAME")
        for f in _FIELDS.split()
    ),
]


def parse(arguments: list[str]) -> Values:
    """Parse import's remembered options from a list of arguments. Raise UsageError for others."""
    command = click.Command("import", params=list(OPTIONS), add_help_option=False)
    return command.make_context("import", list(arguments)).params


def combine(earlier: Values, later: Values) -> Values:
    """Merge two sets of options for `sitegen import`.

    A value in `later` replaces the one in `earlier`, unless the option can be given several times.
    Then the values of both are kept.
    """
    combined = dict(earlier)
    for option in OPTIONS:
        name, value = str(option.name), later[str(option.name)]
        if option.multiple:
            combined[name] = tuple(dict.fromkeys([*earlier[name], *value]))
        elif _is_given(option, value):
            combined[name] = value
    return combined


def recall(arguments: list[str], given: Values, source: Path) -> Values:
    """Join the options saved in imports.toml with those on the command line, which win."""
    remembered = dict(parse(arguments))
    if any(given[name] is not None for name in _WHICH_MOVIE):
        remembered |= dict.fromkeys(_WHICH_MOVIE)
    if name := remembered["titles"]:
        remembered["titles"] = next(filter(Path.is_file, (source.parent / name, name)), None)
        if not remembered["titles"]:
            raise click.UsageError(f"{name} is not beside the source. Give --titles again")
    return combine(remembered, given)


def as_arguments(values: Values) -> list[str]:
    """Turn parsed options of `sitegen import` back into command-line arguments.

    The path given to --titles is shortened to its file name.
    """
    arguments = []
    for option in OPTIONS:
        value = values[str(option.name)]
        if option.is_flag and _is_given(option, value):
            arguments += option.opts if value else option.secondary_opts
        elif _is_given(option, value):
            for one in value if option.multiple else [value]:
                text = f"{one:g}" if isinstance(one, float) else getattr(one, "name", one)
                arguments += [option.opts[0], text]
    return arguments


def as_options(values: Values) -> "Options":
    """Turn the options that click parsed into the record that the file readers take."""
    from sitegen.importing.gather import Options
    from sitegen.sources.records import ReadOptions

    named = {field: values[f"{field}_column"] for field in _FIELDS.split()}
    reading = ReadOptions(
        columns={field: name for field, name in named.items() if name is not None},
        ignored=values["ignore_column"],
        encoding=values["encoding"],
        day_first=values["day_first"],
        public=tuple(pair.partition("=")[::2] for pair in values["public"]),
        zero_is_unrated=values["zero"] and values["zero"] == "unrated",
        diary=values["diary"],
    )
    return Options(reading, **{name: values[name] for name in Options._fields[1:]})


def _is_given(option: click.Option, value: Any) -> bool:
    return value is not None and (value is not False or bool(option.secondary_opts))

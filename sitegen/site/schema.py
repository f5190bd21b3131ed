"""Parse a TOML file into a pydantic model, and report each mistake with its line number."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from sitegen.errors import Problem, SiteError

ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Schema(BaseModel):
    """The base class for our TOML files. Keys may be in any case, and unknown ones are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, table: Any) -> Any:
        if isinstance(table, dict) and len({key.lower() for key in table}) == len(table):
            return {key.lower(): value for key, value in table.items()}
        return table


S = TypeVar("S", bound=Schema)


def parse_toml(text: str, schema: type[S], file: str) -> S:
    try:
        return schema.model_validate(tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " ")))
    except RecursionError:
        raise SiteError(Problem(file, "values are nested too deeply", "Flatten them")) from None
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        fix = 'Write key = "value", with straight quotes around text'
        raise SiteError(Problem(file, f"not valid TOML: {error}", fix, line)) from None
    except ValidationError as error:
        raise SiteError(*(_problem(e, text, schema, file) for e in error.errors())) from None


def line_of(text: str, path: Sequence[str | int]) -> int | None:
    """Find the line number of a key in a TOML text, or else that of its table.

    `path` leads to the key, as in ("mention", 2, "aspect") for the third `[[mention]]`.
    """
    found = None
    for key, following in zip(path, [*path[1:], None], strict=False):
        if isinstance(key, str):
            pattern = re.compile(rf"^[ \t\[]*(\w+\.)*\"?{re.escape(key)}\"?\s*[=\].]", re.M | re.I)
            starts = [match.start() for match in pattern.finditer(text, found or 0)]
            nth = following if isinstance(following, int) and following < len(starts) else 0
            found = starts[nth] if starts else found
    return None if found is None else text.count("\n", 0, found) + 1


def _problem(error: ErrorDetails, text: str, schema: type[Schema], file: str) -> Problem:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    line = line_of(text, error["loc"])
    name = str(error["loc"][-1]).lower() if error["loc"] else ""
    if error["type"] == "extra_forbidden" and len(error["loc"]) > 1 and name in schema.model_fields:
        cause = f"'{name}' stands below [{key.rpartition('.')[0]}], so it is read as part of that"
        return Problem(file, cause, "Move it up, above the first [heading]", line)
    if error["type"] == "extra_forbidden":
        known = re.findall(r"'(\w+)': \{", str(schema.model_json_schema()))
        close = difflib.get_close_matches(str(error["loc"][-1]), known, 1)
        fix = f"Did you mean '{close[0]}'? If not, remove it" if close else "Remove it"
        return Problem(file, f"unknown key '{key}'", fix, line)
    if error["type"] == "missing":
        return Problem(file, f"'{key}' is missing", "Add it", line_of(text, error["loc"][:-1]))
    cause = f"'{key}' cannot be {error['input']!r:.80}" if key else "these settings conflict"
    return Problem(file, cause, error["msg"].removeprefix("Value error, "), line)

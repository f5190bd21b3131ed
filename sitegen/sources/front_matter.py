"""Edit the front matter of a review's file, and leave its other lines as they are."""

import json
import re
from collections.abc import Mapping

import tomlkit

from sitegen.errors import Problem, SiteError
from sitegen.sources.formats.post import may_have_front_matter, read_post

Value = str | bool

_FENCED = re.compile(r"(\s*(?:---|\+\+\+|;;;).*\n)((?s:.*\n))(.*)")
_COMMENT = re.compile(r"""[ \t]+#[^"']*$""")
_as_json = json.JSONEncoder(ensure_ascii=False).encode  # A JSON value is valid YAML.


def new_post(values: Mapping[str, Value], body: str) -> str:
    """Return the text of a Markdown file: the values as YAML front matter, and then the body."""
    if not values and may_have_front_matter(body):
        values = {"draft": False}  # Or the body's first lines would be read as front matter.
    lines = "".join([f"{key}: {_as_json(value)}\n" for key, value in values.items()])
    return f"---\n{lines}---\n\n{body}" if lines else body


def with_values(text: str, values: Mapping[str, Value | None], file: str = "") -> str:
    """Set keys in a file's front matter, and return its new text. A value of None removes a key.

    The text must have Unix line ends. Raises SiteError if its layout cannot be edited safely.
    """
    post = read_post(text, file)
    spelling = {key.lower(): key for key in post.values}
    changes = {spelling.get(key, key): value for key, value in values.items()}
    head = text.removesuffix(post.body)
    if not post.values:
        return new_post({k: v for k, v in changes.items() if v is not None}, text)
    if fenced := _FENCED.fullmatch(head):
        opening, block, closing = fenced.groups()
    else:  # It is JSON, or lines of "Key: value" with nothing around them.
        opening, block, closing = "", head.lstrip("\n"), ""
    if block.lstrip().startswith("{"):
        block = _edit_json(block, changes)
    elif "+++" in opening or "toml" in opening:
        block = _edit_toml(block, changes)
    else:
        block = _edit_lines(block, changes, is_fenced=bool(fenced))
    edited = opening + block + closing + text[len(head) :]
    wanted = {key for key, value in (post.values | changes).items() if value is not None}
    if not wanted and "#" not in block:
        return new_post({}, post.body.lstrip("\n"))
    if read_post(edited, file).values.keys() != wanted:
        fix = f"Change {', '.join(values)} by hand"
        raise SiteError(Problem(file, "its front matter cannot be edited in this layout", fix))
    return edited


def _edit_lines(block: str, changes: Mapping[str, Value | None], *, is_fenced: bool) -> str:
    """Set or remove keys in front matter that is YAML, or plain "Key: value" lines."""
    colon = "::" if not is_fenced and re.match(r"[^:\n]*::", block) else ":"
    for key, value in changes.items():
        # A value may have a comment after it, and may continue on indented lines or as a list.
        pattern = rf"^[\"']?{re.escape(key)}[\"']?[ \t]*:(.*)\n(?:\n*[ \t-].*\n)*"
        old = re.search(pattern, block, re.M)
        comment = _COMMENT.search(old[1]) if old and is_fenced else None
        written = _as_json(value) if is_fenced or isinstance(value, bool) else value
        line = "" if value is None else f"{key}{colon} {written}{comment[0] if comment else ''}\n"
        if old:
            block = block[: old.start()] + line + block[old.end() :]
        else:
            block = block + line if is_fenced else line + block
    return block


def _edit_json(block: str, changes: Mapping[str, Value | None]) -> str:
    for key, value in changes.items():
        pair = rf'{re.escape(_as_json(key))}\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)'
        old = re.search(pair if value is not None else rf"{pair}, ?|,\s*{pair}(?=\s*}})", block)
        new = "" if value is None else f"{_as_json(key)}: {_as_json(value)}"
        if old:
            block = block[: old.start()] + new + block[old.end() :]
        elif new:
            block = block.replace("{", f"{{{new}, ", 1)
    return block


def _edit_toml(block: str, changes: Mapping[str, Value | None]) -> str:
    document = tomlkit.parse(block)
    for key, value in changes.items():
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
    return document.as_string()

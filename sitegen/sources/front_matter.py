"""The YAML or TOML block that opens a Markdown file. Every value stays text."""

import re
import tomllib
from typing import Any, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.site.schema import line_of
from sitegen.sources.columns import is_known
from sitegen.sources.limits import FRONT_MATTER_CHARACTERS

_OPENING = re.compile(r"\s*(---|\+\+\+)-*[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\+\+\+|\.\.\.)[ \t]*$", re.M)
_KEY = re.compile(r"^[ \t]*[\"']?(\w[\w -]{0,40})[\"']?[ \t]*[:=](?!//)", re.M)


class Document(NamedTuple):
    values: dict[str, str]  # a list is joined by commas; a nested key is written "outer.inner"
    lines: dict[str, int | None]  # by key
    body: str


def parse_document(text: str, file: str) -> Document:
    opening = _OPENING.match(text)
    if not opening:
        return Document({}, {}, text)
    closing = _CLOSING.search(text, opening.end())
    block = text[opening.end() : closing.start() if closing else text.find("\n", opening.end())]
    if not _has_keys(block):  # prose under a horizontal rule
        return Document({}, {}, text)
    line = text.count("\n", 0, opening.end())
    if not closing:
        fix = f"End it with a line that holds only {opening[1]}"
        raise SiteError(Problem(file, "the front matter is never closed", fix, line))
    if len(block) > FRONT_MATTER_CHARACTERS:
        cause = f"the front matter is longer than {FRONT_MATTER_CHARACTERS:,} characters"
        raise SiteError(Problem(file, cause, "Shorten it", line))
    document = Document({}, {}, text[closing.end() :])
    read = _read_yaml if opening[1] == "---" else _read_toml
    block = block.replace("\xa0", " ")  # as pasted from a web page
    read("\n" * line + block, file, document)  # padded, so that line numbers are the file's
    return document


def _has_keys(block: str) -> bool:
    """Whether it holds "layout: post" or "Rating: 8/10", and not just "Warning: spoilers"."""
    keys = (match[1] for match in _KEY.finditer(block))
    return any(is_known(key) or key == "Tags" or (key.islower() and " " not in key) for key in keys)


def _read_yaml(block: str, file: str, document: Document) -> None:
    import yaml

    fix = 'Write key: value, with quotes around a value that holds ": " or starts with a symbol'
    try:
        top = yaml.compose(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        if "block mapping" in str(getattr(error, "context", "")):
            mark = getattr(error, "problem_mark", None)
        cause = f"the front matter is not valid YAML ({getattr(error, 'problem', 'unreadable')})"
        raise SiteError(Problem(file, cause, fix, mark.line + 1 if mark else 1)) from None
    if not isinstance(top, yaml.MappingNode):
        cause = "the front matter needs a space after each colon"
        raise SiteError(Problem(file, cause, fix, top.start_mark.line + 1 if top else 1))
    for key, node in top.value:
        nested = node.value if isinstance(node, yaml.MappingNode) else []
        for keys, value in [((key,), node), *(((key, inner), value) for inner, value in nested)]:
            name, line = ".".join(_scalars(k, 0) for k in keys), keys[-1].start_mark.line + 1
            name = name.removeprefix("params.").removeprefix("extra.")  # of Hugo and Zola
            text = _scalars(value, 3 if is_known(name) else 0)
            if document.values.setdefault(name, text) != text and is_known(name):
                raise SiteError(Problem(file, f"'{name}' is given twice", "Keep one", line))
            document.lines[name] = line


def _scalars(node: Any, depth: int) -> str:
    """The text in a YAML node, down to `depth` lists: Obsidian's [[links]] are two deep."""
    if isinstance(node.value, str):
        return node.value
    items = node.value[:20] if depth and node.id == "sequence" else []
    return ", ".join(_scalars(item, depth - 1)[:200] for item in items)


def _read_toml(block: str, file: str, document: Document) -> None:
    try:
        table = tomllib.loads(block)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        cause = f"the front matter is not valid TOML: {error}"
        fix = 'Write key = "value", with straight quotes around text'
        raise SiteError(Problem(file, cause, fix, int(place[1]) if place else 1)) from None
    # Hugo keeps a page's own keys under [params], and Zola under [extra].
    for values in (table, table.get("params"), table.get("extra")):
        for key, value in values.items() if isinstance(values, dict) else ():
            if not isinstance(value, dict):
                items = value if isinstance(value, list) else [value]
                document.values[key] = ", ".join(map(str, items))
                document.lines[key] = line_of(block, [key])

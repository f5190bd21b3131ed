"""Read a post: a Markdown, HTML or text file, with any front matter at its top."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from sitegen.errors import Problem, SiteError
from sitegen.site.schema import line_of
from sitegen.sources.columns import field_of, is_known, normal
from sitegen.sources.formats.json_records import flatten
from sitegen.sources.limits import FRONT_MATTER_CHARACTERS
from sitegen.sources.privacy import Sign, sign_of

HUGO_SECTION = "_index.md"  # Its front matter applies to its whole folder.

_OPENING = re.compile(r"\s*+(---|\+\+\+|;;;)-*+ ?(yaml|toml|json|js)?[ \t]*+\n")
_CLOSING = re.compile(r"^(?:---+|\+\+\+|;;;|\.\.\.)[ \t]*$", re.M)
_NAME = r"(?:\w|[^\0-\x7f])(?:[\w -]|[^\0-\x7f]){0,40}"  # \w lacks the vowel signs of many scripts
_KEY = re.compile(rf"^[ \t{{]*+[\"']?({_NAME}(?:\.\w+)*+)[\"']?[ \t]*+[:=](?!//)(.*)", re.M)
_CONTINUATION = re.compile(r"[ \t#-]|$")  # a line of a list, a nested value or a comment
_DATA = re.compile(r"""[\d./: -]*|true|false|".*"|'.*'|\[.*\]""")  # a value that is not a sentence
_NOT_LATIN = re.compile(r"(?=\w)[^\0-\u024f\u1e00-\u1eff]")
_JSON_OPENING = re.compile(r'\s*+(?=\{\s*+"[^"\n]*+"\s*+:)')
_HEADER_LINE = re.compile(rf"({_NAME})(::?)(?!//)[ \t]*+(.*+(?:\n {{4}}.++)*+)\n?")
_NOTION_FILE = re.compile(r" [0-9a-f]{32}\.md$")
_NOTION_PAGE = re.compile(r"# (.++)\n*+((?:.++\n?)*+)")  # its title and its first paragraph
_NOTION_PROPERTY = re.compile(r"^([^:\n]{1,80}+): ", re.M)
_PELICAN_KEYS = {"slug", "modified", "lang", "translation", "template", "saveas", "layout"}
_OWN_TABLES = re.compile(r"^(?:params|extra)\.")  # of Hugo and Zola
_DEPTH = 4  # how many levels of nested keys and lists are read
_CASCADE = "cascade"  # Hugo's key for the front matter that a section gives to its pages

_LineOfKey = dict[str, int | None]


class Post(NamedTuple):
    """The front matter and the text of a file."""

    values: dict[str, str]  # a list is joined by commas; a nested key is written "outer.inner"
    lines: _LineOfKey
    body: str


def read_post(text: str, file: str) -> Post:
    """Split a file into its front matter, in any of the forms that we read, and its body."""
    if opening := _OPENING.match(text):
        return _fenced(text, opening, file)
    if opening := _JSON_OPENING.match(text):
        return _json(text, opening.end(), file)
    if _NOTION_FILE.search(file) and (page := _NOTION_PAGE.match(text)):
        return _notion_page(text, page)
    return _header_lines(text)


def may_have_front_matter(text: str) -> bool:
    """Whether the first lines of a text could be read as front matter."""
    return any(opening.match(text) for opening in (_OPENING, _JSON_OPENING, _HEADER_LINE))


def as_values(table: Any) -> dict[str, str]:
    """Flatten parsed TOML, JSON or YAML into text values, with nested keys as "outer.inner"."""
    if isinstance(table, dict) and isinstance(table.get(_CASCADE), list):
        table = table | {_CASCADE: dict(enumerate(table[_CASCADE]))}
    values = {str(key): value for key, value in flatten(table).items()}
    # "params.rating" becomes "rating", unless there is a key with that name already.
    short = {name: _OWN_TABLES.sub("", name) for name in values}
    return {name if short[name] in values else short[name]: values[name] for name in values}


def _fenced(text: str, opening: re.Match[str], file: str) -> Post:
    closing = _CLOSING.search(text, opening.end())
    block = text[opening.end() : closing.start() if closing else text.find("\n", opening.end())]
    if not _has_keys(block):  # prose under a horizontal rule
        return Post({}, {}, text)
    line = text.count("\n", 0, opening.end())
    if not closing:
        fix = f"End it with a line that holds only {opening[1]}"
        raise SiteError(Problem(file, "the front matter is never closed", fix, line))
    if len(block) > FRONT_MATTER_CHARACTERS:
        cause = f"the front matter is longer than {FRONT_MATTER_CHARACTERS:,} characters"
        raise SiteError(Problem(file, cause, "Shorten it", line))
    read = _read_toml if opening[1] == "+++" or opening[2] == "toml" else _read_yaml
    block = block.replace("\xa0", " ")  # as pasted from a web page
    values, lines = read("\n" * line + block, file)  # padded, so that line numbers are the file's
    return Post(values, lines, text[closing.end() :])


def _has_keys(block: str) -> bool:
    """Whether the lines between two "---" lines are front matter, and not part of the review.

    They are front matter if any key is known to us or is in lower case. Otherwise, every line must
    look like "Key: value", and one must have a value such as a number or a date, or a key in a
    non-Latin script. This prevents a sentence such as "Warning: spoilers" from being read as a key.
    """
    pairs = _KEY.findall(block)
    if any(is_known(key) or sign_of(key) or (key.islower() and " " not in key) for key, _ in pairs):
        return True
    are_all_keys = all(_KEY.match(line) or _CONTINUATION.match(line) for line in block.split("\n"))
    return are_all_keys and any(
        _NOT_LATIN.search(k) or _DATA.fullmatch(v.strip()) for k, v in pairs
    )


def _read_yaml(block: str, file: str) -> tuple[dict[str, str], _LineOfKey]:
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
    values: dict[str, str] = {}
    lines: _LineOfKey = {}
    for path, node, line in _yaml_values(top, (), set()):
        name = _OWN_TABLES.sub("", ".".join(path))
        is_used = is_known(name) or sign_of(name)
        text = _yaml_text(node, _DEPTH - 1 if is_used else 0)
        if values.setdefault(name, text) != text and is_used:
            raise SiteError(Problem(file, f"'{name}' is given twice", "Keep one", line))
        lines[name] = line
    return values, lines


def _yaml_values(
    mapping: Any, outer: tuple[str, ...], seen: set[int]
) -> Iterator[tuple[tuple[str, ...], Any, int]]:
    """Yield each value in nested YAML, with the keys that lead to it and its line number.

    An alias is followed only once, because aliases of aliases can multiply without limit.
    """
    seen.add(id(mapping))
    for key, node in mapping.value:
        path = (*outer, _yaml_text(key, 0))
        if path == (_CASCADE,) and node.id == "sequence":
            for number, item in enumerate(node.value):
                if item.id == "mapping" and id(item) not in seen:
                    yield from _yaml_values(item, (*path, str(number)), seen)
        elif node.id != "mapping":
            yield path, node, key.start_mark.line + 1
        elif len(path) < _DEPTH and id(node) not in seen:
            yield from _yaml_values(node, path, seen)


def _yaml_text(node: Any, depth: int) -> str:
    """Return a YAML value as text. Lists are joined with commas, down to `depth` levels."""
    if isinstance(node.value, str):
        return node.value
    items = node.value[:50] if depth and node.id == "sequence" else []
    return ", ".join(_yaml_text(item, depth - 1)[:200] for item in items)


def _read_toml(block: str, file: str) -> tuple[dict[str, str], _LineOfKey]:
    try:
        values = as_values(tomllib.loads(block))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        cause = f"the front matter is not valid TOML: {error}"
        fix = 'Write key = "value", with straight quotes around text'
        raise SiteError(Problem(file, cause, fix, int(place[1]) if place else 1)) from None
    return values, {key: line_of(block, [key]) for key in values if is_known(key)}


def _json(text: str, start: int, file: str) -> Post:
    try:
        table, end = json.JSONDecoder().raw_decode(text, start)
        return Post(as_values(table), {}, text[end:])
    except (ValueError, RecursionError) as error:
        cause = f"the front matter is not valid JSON: {error}"
        raise SiteError(Problem(file, cause, "Correct it", getattr(error, "lineno", 1))) from None


def _notion_page(text: str, page: re.Match[str]) -> Post:
    """Read a page of Notion's export: a title, and then a paragraph of "Property: value" lines."""
    before, *parts = _NOTION_PROPERTY.split(page[2])
    values = {key: value.strip() for key, value in zip(parts[::2], parts[1::2], strict=True)}
    if before or not any(is_known(key) or sign_of(key) for key in values):
        return Post({"title": page[1]}, {}, text[page.start(2) :])
    return Post(values | {"title": page[1]}, {}, text[page.end() :])


def _header_lines(text: str) -> Post:
    """Read Pelican's "Key: value" or Dataview's "key:: value" lines at the start of a file.

    A review may also start with a line such as "Verdict: see it". So "Key: value" lines count as
    front matter only if one of them is a title, a slug or a key such as "Status".
    """
    post, prose, is_dataview = Post({}, {}, text), [], False
    end = len(text) - len(text.lstrip("\n"))
    while (line := _HEADER_LINE.match(text, end)) and end < FRONT_MATTER_CHARACTERS:
        key, end = line[1].strip(), line.end()
        is_dataview |= line[2] == "::"
        is_key = is_known(key) or sign_of(key) or normal(key) in _PELICAN_KEYS or line[2] == "::"
        if is_key and key not in post.values and field_of(key) != "text":
            post.values[key] = " ".join(line[3].split()).removeprefix("[[").removesuffix("]]")
            post.lines[key] = text.count("\n", 0, line.start()) + 1
        else:
            prose.append(line[0])
    keys = set(map(normal, post.values))
    if "slug" in keys and text[end:].strip():
        prose = []  # It is a post of Pelican, which never shows a line of the header.
    signs = Sign.HIDES, Sign.SHOWS, Sign.STATUS, Sign.PRIVACY, Sign.EMBARGO, Sign.EXPIRY
    if is_dataview or keys & {"title", "slug"} or any(sign_of(key) in signs for key in post.values):
        return post._replace(body="".join([*prose, text[end:]]))
    return Post({}, {}, text)

"""Read RSS and Atom feeds, exports of WordPress and Blogger, and other XML that lists reviews."""

import re
from collections import defaultdict
from contextlib import suppress
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from sitegen.errors import Problem, SiteError
from sitegen.sources.formats.json_records import rows_within
from sitegen.sources.formats.table import (
    FieldOf,
    InputFile,
    NotReviewsError,
    Row,
    Table,
    table_of_records,
)

_ITEMS = {"item", "entry"}
# Of each group, the first that an item has becomes the cell. The rest keep their own names.
_CELLS = {
    "review": ("encoded", "content", "description", "summary"),
    "review date": ("post_date", "pubDate", "published", "date", "updated"),
    "updated": ("updated",),
    "author": ("creator", "author"),
    "guid": ("guid", "id"),
    "tags": ("category",),
}
_NOT_POSTS = re.compile(
    r"page|comment|.*kind#(?:settings|template|page|comment)|letterboxd-list-\d+", re.I
)
# A WordPress export also holds what plugins store, such as the messages of a contact form.
_POST_TYPES = re.compile(r"post|(?:\w+[-_])?(?:review|film|movie)s?(?:[-_]reviews?)?", re.I)
_NOT_XML = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_DECLARED = re.compile(rb"""<\?xml[^<>]*encoding=["'](?!utf)([\w-]+)""", re.I)
# Letterboxd's own part of a description: the poster, its spoiler line, or that there is no review.
_LETTERBOXD_FILLER = re.compile(
    r"^\s*+<p><img [^<>]*+></p>|<p><em>This review may contain spoilers\.</em></p>"
    r"|<p>Watched on [^<>]*+</p>\s*+$"
)


def read_feed(file: InputFile, field_of: FieldOf) -> list[Table]:
    declared = _DECLARED.match(file.data)
    encoding = file.encoding or (declared[1].decode() if declared else None)
    try:
        root = fromstring(_NOT_XML.sub("", file._replace(encoding=encoding).text()).lstrip())
    except (ParseError, LookupError) as error:
        raise SiteError(Problem(file.name, f"not valid XML: {error}", "Export it again")) from None
    if _name(root) not in ("rss", "feed", "RDF"):
        return [_other_xml(root, file.name, field_of)]
    items = [element for element in root.iter() if _name(element) in _ITEMS]
    try:
        found = list(enumerate(map(_cells, items), 1))
    except RecursionError:
        cause, fix = "has an entry whose HTML is nested too deeply", "Remove or simplify that entry"
        raise SiteError(Problem(file.name, cause, fix)) from None
    rows = [Row(f"{file.name} (item {number})", None, cells) for number, cells in found if cells]
    return [table_of_records(file.name, rows)] if rows else []


def _other_xml(root: Element, file: str, field_of: FieldOf) -> Table:
    """Return a table of the reviews in an XML file that is not an RSS or Atom feed.

    The file must have at least two reviews, because a single text may just describe a film.
    """
    with suppress(RecursionError):
        if len(rows := rows_within(_as_object(root, field_of), file, field_of)) > 1:
            return table_of_records(file, rows)
    cause = "is not an RSS or Atom feed, a WordPress export or a list of reviews"
    raise NotReviewsError(Problem(file, cause, "Save the reviews as a table"))


def _as_object(element: Element, field_of: FieldOf) -> Any:
    """Turn an XML element into a dictionary of its attributes and children, or into its text."""
    name = _name(element)
    has_own_text = (element.text or "").strip()
    if has_own_text or not (len(element) or element.attrib):
        text = "".join(element.itertext()).strip()
        is_record = element.attrib and field_of(name) == "text"
        return element.attrib | {name: text} if is_record else text
    children = defaultdict(list)
    for child in element:
        children[_name(child)].append(_as_object(child, field_of))
    return element.attrib | {
        key: found if found[1:] else found[0] for key, found in children.items()
    }


def _cells(item: Element) -> dict[str, str]:
    """Turn an item of an RSS or Atom feed into a dictionary from column names to values.

    The dictionary is empty if the item is not a post, such as a reader's comment or a list of
    films.
    """
    found: dict[str, str] = {}
    for element in item:
        name, value = _cell(element)
        if value and name == "category" and name in found:
            found[name] += f", {value}"
        elif value:
            found.setdefault(name, value)
    kinds = [found.get("type", ""), found.get("guid", ""), *found.get("category", "").split(", ")]
    is_post = _POST_TYPES.fullmatch(found.get("post_type", "post"))
    if not is_post or any(map(_NOT_POSTS.fullmatch, kinds)):
        return {}
    cells = {}
    for cell, names in _CELLS.items():
        if name := next((name for name in names if name in found), ""):
            cells[cell] = found.pop(name)
    for name in (name for names in _CELLS.values() for name in names):
        found.pop(name, None)  # as a rule, these are the same thing cut short
    if "filmTitle" in found:
        review, title = cells.get("review", ""), found.pop("title", "")
        cells["review"] = _LETTERBOXD_FILLER.sub("", review).strip()
        is_spoiler = "(contains spoilers)" in title or "may contain spoilers.</em>" in review
        cells["spoiler"] = "yes" if is_spoiler else ""
    return found | cells


def _cell(element: Element) -> tuple[str, str]:
    """Return the column name and the value for one element of a feed's item, such as <author>."""
    name, text = _name(element), (element.text or "").strip()
    children = {_name(child): (child.text or "").strip() for child in element}
    match name:
        case "encoded" if "excerpt" in element.tag:
            return "headline", text
        case "postmeta":  # a WordPress custom field
            return children.get("meta_key", ""), children.get("meta_value", "")
        case "author":
            return name, children.get("name", text)
        case "control":
            return "draft", children.get("draft", "")
        case "link":
            is_own = element.get("rel", "alternate") == "alternate"
            return name, element.get("href", text) if is_own else ""
        case "category":
            return name, element.get("term", text)
        case "content" | "summary" if element.get("type") == "xhtml":
            for inner in element.iter():
                inner.tag = _name(inner)
            return name, escape(text) + "".join(tostring(child, "unicode") for child in element)
        case "comments" | "comment":  # the readers' own
            return name, ""
    return name, text


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]

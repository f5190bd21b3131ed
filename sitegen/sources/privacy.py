"""Whether an item is meant for the public. Any one sign that it is not holds it back."""

import re
import time
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from enum import Enum, auto
from functools import lru_cache

from sitegen.errors import Problem, Report
from sitegen.sources.columns import EXPIRY, field_of, normal, words_of
from sitegen.sources.dates import possible_days, possible_times
from sitegen.sources.names import find_year
from sitegen.sources.ratings import parse_verdict

HELD_BACK = "held back"


class Sign(Enum):
    """What a key or a column can say about privacy."""

    HIDES = auto()  # unless it is a clear no
    SHOWS = auto()  # only if it is a clear yes, or a date that has come
    STATUS = auto()  # must be known to mean public
    TAGS = auto()  # hide if one is a word for private
    AUDIENCE = auto()  # hides if it names only some readers
    ASKS_TO_HIDE = auto()  # a question such as "Keep this private?": hides if it is a clear yes
    ASKS_TO_SHOW = auto()  # a question such as "May we publish it?": hides if it is a clear no
    EMBARGO = auto()
    DATE = auto()  # an embargo if it is still to come
    EXPIRY = auto()


_NAMES = {
    Sign.HIDES: """draft private hidden hide unlisted unpublished secret confidential internal wip
        deleted deletedat removed trashed spam password protected passwordprotected embargoed
        headless donotpublish dontpublish nopublish keepprivate friendsonly membersonly
        entwurf privat brouillon prive borrador privado""",
    Sign.SHOWS: """published publish public visible approved listed live buildrender buildlist
        oktopublish readytopublish veroffentlicht publie publicado""",
    Sign.STATUS: """status visibility privacy privacypolicy privacylevel publishstatus
        publicationstatus moderationstatus statut estado sichtbarkeit""",
    Sign.TAGS: "tags tag labels categories category keywords state type",
    Sign.AUDIENCE: "access audience jetpacknewsletteraccess",
    Sign.EMBARGO: "publishdate pubdate publishat publishon publishafter embargo embargodate "
    "embargountil embargoeduntil scheduled scheduledat scheduledfor",
    Sign.EXPIRY: EXPIRY,
}
_SIGNS = {name: sign for sign, names in _NAMES.items() for name in names.split()}
_PREFIX = re.compile(r"^(?:is|dg|wp|post|review|entry)+")
# A key within one of these is about that part alone, as cover.hidden is in Hugo themes.
_PARTS = {"cover", "image", "banner", "header", "sitemap", "comments", "toc", "movie", "film"}
_PARTS |= {"menu", "menus"}
_HIDING_WORDS = re.compile(
    r"\b(?:private|confidential|draft|(?:not|don ?t)\b.* (?:publi|shar)\w+)\b"
)
_SHOWING_WORDS = re.compile(r"\b(?:publish|for publication|publicly|consent|permission)\b")
_SOME_READERS = re.compile("paid|subscri|member|friend|follower|private|draft|restrict|only", re.I)

_NO = re.compile(
    r"|no?|f(alse)?|0(\.0)?|off|nein|non|falsch|faux|falso|null|none|nan|n/a|\\n|[-–—~☐]", re.I
)
_PUBLIC = re.compile(
    r"y(es)?|t(rue)?|1(\.0)?|on|x|[✓✔✅☑]\ufe0f?|ja|oui|s[ií]|wahr|vrai|verdadero|checked"
    r"|publish(ed)?|public|posted|live|approved|visible|everyone|anyone|active|always|local"
    r"|öffentlich|veröffentlicht|publié|publicado",
    re.I,
)
# A diary's status is about the film, and an API's is about the request.
_OF_SOMETHING_ELSE = re.compile(
    r"(re)?watched|seen|finished|completed|released|ok|success|200", re.I
)
_PRIVATE_TAGS = {"draft", "private", "unpublished", "unlisted", "queued", "confidential", "wip"}
_PRIVATE_NAMES = _PRIVATE_TAGS | {"drafts", "deleted", "removed", "orphaned", "hidden", "pending"}
_PRIVATE_NAMES |= {"trash", "trashed", "spam", "scheduled", "embargoed", "rejected"}
_CONTENTS = {"my", "reviews", "review", "posts", "notes", "items", "entries", "comments"}
_EDGE = 400  # characters at either end of a text, where its writer would mark it
_WORDS_OF_MARKS = ("draft", "private", "publish", "hidden", "unlisted")  # quicker to look for
_MARK_IN_TEXT = re.compile(
    r"(?<!\S)#(?:private|draft)(?![\w-])"
    r"|^[-*> \[]{0,4}(?:(?:draft|private) ?(?:::?|=) ?(?:true|yes)"
    r"|publish(?:ed)? ?(?:::?|=) ?(?:false|no)"
    r"|(?:status|visibility)::? ?(?:draft|private|hidden|unlisted))[] ]{0,4}$",
    re.M,
)


def is_no(value: str) -> bool:
    return bool(_NO.fullmatch(value))


@lru_cache(4096)
def sign_of(name: str) -> Sign | None:
    *outer, last = map(normal, name.split("."))
    if _PARTS.intersection(outer):
        return None
    forms = normal(name), "".join([*outer[-1:], last]), last, _PREFIX.sub("", last)
    sign = next((_SIGNS[form] for form in forms if form in _SIGNS), None)
    if sign or field_of(name):
        return sign or (Sign.DATE if field_of(name) == "date" else None)
    words = " ".join(words_of(name))
    if _HIDING_WORDS.search(words):
        return Sign.ASKS_TO_HIDE
    return Sign.ASKS_TO_SHOW if _SHOWING_WORDS.search(words) else None


def names_private_things(name: str) -> bool:
    """Whether a folder, sheet or list is named as "_drafts" is, but not "Saving Private Ryan"."""
    words = set(words_of(name)) - _CONTENTS
    return bool(words) and words <= _PRIVATE_NAMES


def is_named_private(file: str) -> bool:
    """Whether a file is named as "drafts.csv" is. A review may well be headed "Trash"."""
    words = set(words_of(file.rpartition(".")[0])) - _CONTENTS
    return bool(words) and words <= {*_PRIVATE_TAGS, "drafts", "deleted"}


def required_columns(columns: Iterable[str], rows: list[Mapping[str, str]]) -> list[str]:
    """Return the columns in which a blank is an unticked box."""
    return [
        name
        for name in columns
        if sign_of(name) is Sign.SHOWS
        or (
            sign_of(name) in (Sign.STATUS, Sign.ASKS_TO_SHOW)
            and any(_is_yes(row.get(name, "")) for row in rows)
        )
    ]


def why_private(values: Mapping[str, str], report: Report) -> str:
    """Return the reason to hold an item back, or "". `report` learns when that will change."""
    for name, value in values.items():
        if (sign := sign_of(name)) and not _allows(sign, value.strip(), report):
            shown = "set" if "password" in name.lower() else f"'{value:.40}'" if value else "blank"
            return f"'{name.strip():.40}' is {shown}"
    return ""


def why_post_private(front_matter: Mapping[str, str], report: Report) -> str:
    """Of the keys that are left blank, only one such as "published" holds a post back."""
    values = {k: v for k, v in front_matter.items() if v.strip() or sign_of(k) is Sign.SHOWS}
    return why_private(values, report)


def why_text_private(text: str) -> str:
    """Return the reason to hold back a text that is marked within itself, or ""."""
    edges = (text if len(text) <= 2 * _EDGE else f"{text[:_EDGE]}…{text[-_EDGE:]}").lower()
    may_be_marked = any(word in edges for word in _WORDS_OF_MARKS)
    mark = may_be_marked and _MARK_IN_TEXT.search(edges)
    return f"it says '{mark[0].strip()}'" if mark else ""


def hold_back(file: str, reason: str, report: Report, line: int | None = None) -> None:
    report.notes.append(Problem(file, f"{HELD_BACK}: {reason}", line=line))


def _allows(sign: Sign, value: str, report: Report) -> bool:
    match sign:
        case Sign.HIDES:
            return is_no(value)
        case Sign.SHOWS:
            return bool(_PUBLIC.fullmatch(value)) or _has_come(value, report)
        case Sign.STATUS:
            word = " ".join(words_of(value))  # Notion and Obsidian decorate it
            is_public = any(map(_PUBLIC.fullmatch, (value, word))) or _OF_SOMETHING_ELSE.fullmatch(
                word
            )
            return bool(is_public) or parse_verdict(value) in ("positive", "negative")
        case Sign.TAGS:
            tags = re.split(r"[,;|/#\[\]\"']", value.lower())
            return _PRIVATE_TAGS.isdisjoint(map(str.strip, tags))
        case Sign.AUDIENCE:
            return not _SOME_READERS.search(value)
        case Sign.ASKS_TO_HIDE:
            return not _is_yes(value)
        case Sign.ASKS_TO_SHOW:
            return _answer(value).lower() not in ("", "no", "n", "false", "0", "nein", "non")
        case Sign.EMBARGO:
            return is_no(value) or _has_come(value, report)
        case Sign.DATE:
            is_recent = min(possible_days(value), default=date.min) >= date.today() - timedelta(1)
            return not is_recent or _is_past(min(possible_times(value)), report)
        case Sign.EXPIRY:
            times = possible_times(value)
            return is_no(value) or (bool(times) and not _is_past(min(times), report))


def _answer(value: str) -> str:
    """Return the "No" of "No, thank you"."""
    return re.split(r", | [-–—] ", value, maxsplit=1)[0]


def _is_yes(value: str) -> bool:
    return bool(_PUBLIC.fullmatch(_answer(value)))


def _has_come(written: str, report: Report) -> bool:
    if times := possible_times(written):
        return _is_past(max(times), report)
    year = find_year(written)
    return year is not None and year < date.today().year


def _is_past(moment: float, report: Report) -> bool:
    if moment <= time.time():
        return True
    report.valid_until = min(report.valid_until, moment)
    return False

"""Decide whether a post, a row or a folder is public. If not, it is "held back" from the site.

One sign of privacy is enough. The words that are recognised are in data/languages/*/privacy.toml.
"""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta, timezone, tzinfo
from enum import Enum
from functools import cache, lru_cache

from sitegen.errors import Kind, Problem, Report
from sitegen.sources.columns import field_of, names_for, normal, words_of
from sitegen.sources.dates import possible_days, possible_times
from sitegen.sources.names import find_year
from sitegen.sources.ratings import parse_verdict
from sitegen.support.languages import in_all_languages


class Sign(Enum):
    """The ways in which a column or front matter key, such as "draft", can hide a review."""

    HIDES = "hides"  # as "draft" does, unless its value is a clear no
    SHOWS = "shows"  # as "published" does: hides unless it is a clear yes, or a date that has come
    STATUS = "status"  # hides unless its value is a word for public, or a yes that is not a number
    PRIVACY = "privacy"  # like STATUS, but a yes hides too
    TAGS = "tags"  # hides if one of the tags is a word for private
    AUDIENCE = "audience"  # hides if it names only some readers
    ASKS_TO_HIDE = "asks to hide"  # "Keep this private?": hides if the answer is yes
    ASKS_TO_SHOW = "asks to show"  # "May we publish it?": hides unless the answer is a plain yes
    EMBARGO = "embargo"  # hides until that time, or if the value is not a time
    DATE = "date"  # the review's own date: hides while it is in the future in every time zone
    EXPIRY = "expiry"  # hides from that time on, or if the value is not a time


_STATUSES = Sign.STATUS, Sign.PRIVACY
_PREFIX = re.compile(r"^(?:is|dg|wp|post|review|entry)+")
# A key inside one of these does not hide the post. In Hugo themes, cover.hidden hides the cover.
_PARTS = {"cover", "image", "banner", "header", "sitemap", "comments", "toc", "movie", "film"}
_PARTS |= {"menu", "menus"}
_SOME_READERS = re.compile(
    "paid|subscri|member|friend|follower|patron|premium|tier|private|draft|restrict|only", re.I
)
_NO_SYMBOLS = {"", "0", "0.0", "n/a", "\\n", "-", "–", "—", "~", "☐"}
_TICKS = {"x", "✓", "✔", "✅", "☑"}
_FIRST_TIME_ZONE = timezone(timedelta(hours=14))  # where each day begins first

_EDGE = 400  # how many characters at each end of a text are searched for a mark
_HASHTAG = re.compile(r"(?<!\S)#([\w/-]+)")
_HIDING_PROPERTY = re.compile(
    r"^[-*> \[]{0,4}(?:(?:draft|private) ?(?:::?|=) ?(?:true|yes)"
    r"|publish(?:ed)? ?(?:::?|=) ?(?:false|no)"
    r"|(?:status|visibility)::? ?(?:draft|private|hidden|unlisted))[] ]{0,4}$",
    re.M,
)


def is_yes_or_no(value: str) -> bool:
    """Return whether a value is a tick, or a word for yes or no. 0 and 1 do not count."""
    return not value[:1].isdigit() and (_is_ticked(value) or is_no(value))


def is_no(value: str) -> bool:
    """Return whether a value is blank or a clear no, such as "false", "0" or "nein"."""
    return value.lower() in _NO_SYMBOLS or value.lower() in _words("no")


@lru_cache(4096)
def sign_of(name: str) -> Sign | None:
    """Return how a column or key with this name can hide a review, or None if it cannot."""
    *outer, last = map(normal, name.split("."))
    if _PARTS.intersection(outer):
        return None
    forms = normal(name), "".join([*outer[-1:], last]), last, _PREFIX.sub("", last)
    sign = next(filter(None, map(_signs().get, forms)), None)
    if sign:
        return sign
    if field := field_of(name):
        return Sign.DATE if field == "date" else None
    return _sign_of_question(" ".join(words_of(name)))


def is_unknown_status(name: str, value: str) -> bool:
    """Whether a column such as "status" has a value, such as "Done", whose meaning we do not know.

    A review with such a value is held back, and `sitegen import` asks the user if it is public.
    """
    sign, value = sign_of(name), value.strip()
    if sign not in (*_STATUSES, Sign.SHOWS, Sign.ASKS_TO_SHOW) or _allows(sign, value, Report()):
        return False
    private = _words("private_tags", "private_files", "private_folders", "private_statuses")
    is_code = sign in _STATUSES and value[:1].isdigit()  # 0 may well mean public
    is_answer = (is_no(_answer(value)) or _is_ticked(value) or possible_days(value)) and not is_code
    return not is_answer and private.isdisjoint(words_of(value))


def names_private_things(name: str) -> bool:
    """Return whether a folder, a sheet or a list has a name like "_drafts" or "private notes".

    A name with any other word in it, such as "Saving Private Ryan", does not count.
    """
    return _consists_of(name, _words("private_tags", "private_files", "private_folders"))


def is_named_private(file: str) -> bool:
    """Return whether a file has a name like "drafts.csv" or "Private notes.md"."""
    return _consists_of(file.rpartition(".")[0], _words("private_tags", "private_files"))


def required_columns(columns: Iterable[str], rows: Sequence[Mapping[str, str]]) -> list[str]:
    """Return the columns, such as "published", that must be filled in for a row to be public."""

    def is_required(name: str) -> bool:
        sign, cells = sign_of(name), (row[name] for row in rows if name in row)
        if sign is Sign.ASKS_TO_SHOW:  # "Publish year" has the word, but asks nothing.
            return not any(map(find_year, cells))
        return sign is Sign.SHOWS or (sign in _STATUSES and any(map(_is_ticked, cells)))

    return list(filter(is_required, columns))


def why_private(values: Mapping[str, str], report: Report) -> str:
    """Return why a row or a post with these keys and values is private, or "" if it is public.

    If the answer will change at a later time, `report.valid_until` is set to that time.
    """
    for name, value in values.items():
        if (sign := sign_of(name)) and not _allows(sign, value.strip(), report):
            return stated(name, value)
    return ""


def stated(name: str, value: str) -> str:
    """Word the reason why a row or a post is held back, as in "'status' is 'draft'"."""
    shown = f"'{value:.40}'" if value else "blank"
    return f"'{name.strip():.40}' is {'set' if 'password' in name.lower() else shown}"


def why_post_private(front_matter: Mapping[str, str], report: Report) -> str:
    """Return why a post's front matter makes the post private, or "" if the post is public.

    An empty key is ignored, except that an empty key such as "published:" makes the post private.
    """
    values = {k: v for k, v in front_matter.items() if v.strip() or sign_of(k) is Sign.SHOWS}
    return why_private(values, report)


def why_text_private(text: str) -> str:
    """Return why a text is private, if a mark such as #private is near one end. Otherwise ""."""
    if not ("#" in text or ":" in text or "=" in text):  # This spares most texts the searches.
        return ""
    edges = (text if len(text) <= 2 * _EDGE else f"{text[:_EDGE]}…{text[-_EDGE:]}").lower()
    hiding = _words("hashtags")
    marks = [f"#{tag}" for tag in _HASHTAG.findall(edges) if hiding.intersection(tag.split("/"))]
    marks += _HIDING_PROPERTY.findall(edges)
    return f"it says '{marks[0].strip()}'" if marks else ""


def hold_back(file: str, reason: str, report: Report, line: int | None = None) -> None:
    """Add a note to the report that says why a file, a row or some text is not published."""
    report.notes.append(Problem(file, f"held back: {reason}", "", line, Kind.HELD_BACK))


def hold_back_part(file: str, part: str, report: Report, line: int | None = None) -> None:
    """Add a note to the report that a text is published without some part, such as a comment."""
    hold_back(file, f"{part}, but not the rest", report, line)


def hold_back_by_name(path: str, name: str, fix: str, report: Report) -> None:
    """Report that a file or a folder is not published because its name looks private.

    A single word such as "Hidden" could also be a film's title, so it causes a warning, with `fix`
    as the advice. A clear name such as "_drafts" or "private notes" causes only a note.
    """
    reason, stem = f"the name '{name}' marks it as private", name.partition(".")[0]
    if words_of(stem) == [stem.casefold()] and stem.casefold() not in _words("never_titles"):
        report.warnings.append(Problem(path, f"held back: {reason}", fix, kind=Kind.HELD_BACK))
    else:
        hold_back(path, reason, report)


@cache
def _words(*lists: str) -> frozenset[str]:
    """Return the named word lists, such as "private_tags", from every language's privacy.toml."""
    tables = [file["values"] for file in in_all_languages("privacy")]
    return frozenset(word for table in tables for name in lists for word in table.get(name, ()))


@cache
def _signs() -> dict[str, Sign]:
    """Map each key or column name that can hide a review, such as "draft", to its `Sign`."""
    tables = [file["keys"] for file in in_all_languages("privacy")]
    signs = {name: Sign(sign) for table in tables for sign in table for name in table[sign]}
    return signs | dict.fromkeys(names_for("expires"), Sign.EXPIRY)


def _sign_of_question(words: str) -> Sign | None:
    """Classify a column name that is a survey question, such as "May we publish your review?".

    Return whether it asks to hide the review or to publish it, as a `Sign`. None if it asks
    neither.
    """
    questions = [file["questions"] for file in in_all_languages("privacy")]

    def asks(*lists: str) -> bool:
        """Whether the column's name has one phrase from each of these lists, in this order.

        The lists are in the [questions] section of each language's privacy.toml file.
        """
        patterns = (".* ".join(f"(?:{'|'.join(q[name])})\\b" for name in lists) for q in questions)
        return any(re.search(rf"\b{pattern}", words) for pattern in patterns)

    if asks("hiding") or asks("refusing", "publishing"):
        return Sign.ASKS_TO_HIDE
    return Sign.ASKS_TO_SHOW if asks("showing") else None


def _consists_of(name: str, known: frozenset[str]) -> bool:
    words = set(words_of(name)) - _words("fillers")
    return bool(words) and words <= known


def _allows(sign: Sign, value: str, report: Report) -> bool:
    """Whether a value, under a key such as "draft" or "status", lets its review be published."""
    match sign:
        case Sign.HIDES:
            return is_no(value)
        case Sign.SHOWS | Sign.ASKS_TO_SHOW:
            # Hugo's build.list is "local" for a page that only its section lists.
            is_yes = _is_ticked(value) or value == "local"
            return is_yes or _has_come(value, report, _FIRST_TIME_ZONE)
        case Sign.STATUS | Sign.PRIVACY:
            word = " ".join(words_of(value))  # Notion and Obsidian add emoji and brackets.
            # Services number their levels differently: 1 is public in one, followers in another.
            is_yes = _is_ticked(value) or word in _words("yes")
            return (
                word in _words("public", "neutral")
                or (is_yes and sign is Sign.STATUS and not value[0].isdigit())
                or (word.isalpha() and parse_verdict(value) in ("positive", "negative"))
            )
        case Sign.TAGS:
            tags = (" ".join(words_of(tag)) for tag in re.split(r"[,;|/#\[\]\"']", value))
            return _words("private_tags").isdisjoint(tags)
        case Sign.AUDIENCE:
            return not _SOME_READERS.search(value)
        case Sign.ASKS_TO_HIDE:
            return not _is_ticked(_answer(value))
        case Sign.EMBARGO:
            return is_no(value) or _has_come(value, report)
        case Sign.DATE:
            is_old = min(possible_days(value), default=date.min) < date.today() - timedelta(2)
            return is_old or _is_past(min(possible_times(value, _FIRST_TIME_ZONE)), report)
        case Sign.EXPIRY:
            times = possible_times(value)
            return is_no(value) or (bool(times) and not _is_past(min(times), report))


def _answer(value: str) -> str:
    """Return the first word of an answer in a form: the "No" of "No, thank you"."""
    return re.split(r"[ ,!]|\.(?!\d)", value, maxsplit=1)[0]


def _is_ticked(value: str) -> bool:
    value = value.lower().removesuffix("\ufe0f")  # which asks for a tick to be drawn as an emoji
    return value in _words("yes", "public") or value in _TICKS or value in ("1", "1.0")


def _has_come(written: str, report: Report, zone: tzinfo | None = None) -> bool:
    """Return whether a written time has passed. `zone` applies if the text names no time zone."""
    if times := possible_times(written, zone):
        return _is_past(max(times), report)
    year = find_year(written)
    return year is not None and year < date.today().year


def _is_past(moment: float, report: Report) -> bool:
    if moment <= time.time():
        return True
    report.valid_until = min(report.valid_until, moment)
    return False

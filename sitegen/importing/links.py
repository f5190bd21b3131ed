"""Make the links between a blog's posts lead to the posts' new pages."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from html import unescape
from urllib.parse import quote, unquote

from sitegen.errors import Problem, Report
from sitegen.importing.grouping import FilmRecords
from sitegen.importing.store import ReviewStore
from sitegen.sources.dialects import tidy
from sitegen.sources.markup import linked_addresses, replace_addresses
from sitegen.sources.records import Record
from sitegen.support.images import IMAGE_SUFFIXES
from sitegen.support.slugs import slugify

_ADDRESS = re.compile(r"(?:(?:https?:)?//(?:www\.)?([^/?#]*+))?([^?#]*+)(?:\?([^#]*+))?", re.I)
_POST_NUMBER = re.compile(r"(?:^|&)(p=\d+)")  # WordPress's short links
_PAGE_SUFFIX = re.compile(r"(?:/_?index)?\.(?:md|markdown|mdx|html?|txt)$", re.I)
_DATE = re.compile(r"^\d{4}-\d\d-\d\d-")
_LISTING = re.compile(r"(?:^|/)(?:tags?|categor(?:y|ies)|authors?|series)/")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_NOT_A_POST = re.compile(r"#|(?!https?:)[a-z][\w+.-]*:|/(?:movies|people)/[\w%-]+/$", re.I)
_MOST_NAMED = 5  # links in one warning


def link_posts(groups: Sequence[FilmRecords], store: ReviewStore, report: Report) -> None:
    """Change each link between imported posts so that it leads to the linked film's new page.

    Warn of the links that will lead nowhere.
    """
    linking = [group for group in groups if any(_may_link(one.record) for one in group.public)]
    if not linking:
        return
    posts = _Posts()
    for group in groups:
        posts.add(store.name_for(group.film), [one.record for one in group.public])
    for group in linking:
        for place, one in enumerate(group.public):
            if _may_link(one.record):
                group.public[place] = one._replace(record=_relinked(one.record, posts, report))


def _may_link(record: Record) -> bool:
    text = record.fields.get("text", "")
    return "]" in text or ("=" in text and "href" in text)


class _Posts:
    """The posts of one import, by the addresses and names under which other posts link to them."""

    def __init__(self) -> None:
        self.hosts: set[str] = set()
        self.by_address: dict[str, set[str]] = defaultdict(set)  # the folders that have each
        self.by_name: dict[str, set[str]] = defaultdict(set)

    def add(self, folder: str, records: Sequence[Record]) -> None:
        for record in records:
            for field in ("url", "review_id"):  # WordPress's id is a short link.
                if "/" in (url := record.fields.get(field, "")):
                    host, path = _split(url)
                    self.hosts.add(host)
                    self.by_address[path].add(folder)
            names = {record.fields.get("slug", "")}
            if record.is_post:
                file = _PAGE_SUFFIX.sub("", record.path)
                self.by_address[f"file:{file}"].add(folder)
                names.add(posixpath.basename(file))
            for name in filter(None, names):
                self.by_name[_comparable(name)].add(folder)

    def page(self, link: str, linking_file: str) -> str | None:
        """Return the new address of the post that a link points to, or None if it is unclear."""
        host, path = _split(link)
        if not path or (host and host not in self.hosts):
            return None
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(linking_file), path))
        folders = self.by_address.get(f"file:{beside}") or self.by_address.get(path)
        if not folders and not _LISTING.search(path):
            folders = self.by_name.get(_comparable(posixpath.basename(path)))
        if not folders or len(folders) > 1:
            return None
        return f"/movies/{quote(slugify(next(iter(folders))))}/"


def _split(link: str) -> tuple[str, str]:
    """Return a link's host, and its path without outer slashes or a page's extension."""
    parts = _ADDRESS.match(unescape(link))
    assert parts  # Every part of the pattern is optional.
    number = _POST_NUMBER.search(parts[3] or "")
    path = number[1] if number else _PAGE_SUFFIX.sub("", unquote(parts[2])).strip("/")
    return (parts[1] or "").lower(), path


def _comparable(name: str) -> str:
    """Return the letters and digits of a post's name, without the date that Jekyll puts first."""
    return re.sub(r"[\W_]", "", _DATE.sub("", name).casefold()) or name


def _relinked(record: Record, posts: _Posts, report: Report) -> Record:
    """Return a post with its links to other posts changed, and warn of its broken links."""
    markdown = tidy(record.fields["text"])
    pages, broken = {}, []
    for link in dict.fromkeys(linked_addresses(markdown)):
        if _NOT_A_POST.match(link) or _split(link)[1].lower().endswith((*IMAGE_SUFFIXES, ".svg")):
            continue
        if page := posts.page(link, record.path):
            pages[link] = page
        elif _is_broken(link, record):
            broken.append(link)

    def from_wiki_link(link: re.Match[str]) -> str:
        words = link[2] or link[1]
        if page := posts.page(quote(link[1].partition("#")[0]), record.path):
            return f"[{words}]({page})"
        broken.append(f"[[{link[1]}]]")
        return words

    text = _WIKI_LINK.sub(from_wiki_link, replace_addresses(markdown, pages))
    if broken:
        named = ", ".join(f"{link:.80}" for link in list(dict.fromkeys(broken))[:_MOST_NAMED])
        cause = f"links that lead to no post of this import keep only their words: {named}"
        fix = "Import the posts together, or give each link its whole address"
        report.warnings.append(Problem(record.place, cause, fix))
    return record._replace(fields=record.fields | {"text": text})


def _is_broken(link: str, record: Record) -> bool:
    """Whether a link in an imported post will not work on the new site.

    A relative link will not work if the post's original URL is unknown, or if it is to a .md file.
    """
    has_address = record.fields.get("url", "").startswith(("http://", "https://"))
    return not _split(link)[0] and (not has_address or link.endswith(".md"))

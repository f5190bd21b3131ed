"""Python-Markdown, set up for the pages of content/ and for reviews.

Importing this module imports the library, so callers do that only when a text has markup.
"""

# The library chooses the names of the methods that are overridden here.
# ruff: noqa: N802

import re
from functools import cache
from threading import Lock
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.footnotes import FootnoteExtension, FootnoteInlineProcessor
from markdown.inlinepatterns import (
    IMAGE_LINK_RE,
    LINK_RE,
    HtmlInlineProcessor,
    ImageInlineProcessor,
    InlineProcessor,
    LinkInlineProcessor,
)
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from sitegen.formatting.lines import standard_lines
from sitegen.formatting.syntax import (
    EMPHASIS,
    ESCAPABLE,
    ITALIC_OPENS_BOLD,
    OUTER_EMPHASIS,
    TAG,
    is_markup,
)

_Replacement = tuple[Element | str | None, int | None, int | None]  # and the span that it replaces

_LOCK = Lock()  # A parser keeps state while it works, and the preview renders on several threads.
_EXTENSIONS: dict[str, dict[str, object]] = {
    "markdown.extensions.def_list": {},
    "markdown.extensions.sane_lists": {},
    "markdown.extensions.tables": {},
    "pymdownx.highlight": {"use_pygments": False},
    "pymdownx.superfences": {},
}
_PAGE_EXTENSIONS: dict[str, dict[str, object]] = {
    "markdown.extensions.smarty": {},
    "pymdownx.tilde": {"subscript": False},
}
_LINK_TARGET = re.compile(r"\(\s*+<[^<>]*+>[^()]*+\)|\((?:[^()]|\([^()]*+\))*+\)")
_FOOTNOTE_MARK = r"\[\^([^\[\]]*+)\]"  # The library's own pattern is quadratic on "[^[^[^".
_VERBATIM = re.compile(r"^ {0,3}<(pre|script|style)\b(?:(?!<\1).)*?</\1>", re.I | re.M | re.S)


def to_html(markdown: str, *, is_review: bool) -> str:
    """Convert Markdown to HTML that is not yet sanitised."""
    with _LOCK:
        try:
            return _parser(is_review).reset().convert(markdown)
        except RecursionError:
            _parser.cache_clear()  # An interrupted parser cannot be used again.
            raise


@cache
def _parser(is_review: bool) -> Markdown:
    extensions = _EXTENSIONS if is_review else _EXTENSIONS | _PAGE_EXTENSIONS
    footnotes = FootnoteExtension(BACKLINK_TITLE="", SEPARATOR="-", USE_DEFINITION_ORDER=False)
    parser = Markdown(extensions=[*extensions, footnotes], extension_configs=extensions)
    parser.ESCAPED_CHARS.extend(ESCAPABLE)
    # Tags are read one by one, and not as blocks, so that Markdown between two tags still works.
    parser.preprocessors.register(_Lines(parser, is_review), "html_block", 20)
    inline = parser.inlinePatterns
    inline.register(_Tag(TAG.pattern, parser), "html", 90)
    inline.register(_Link(LINK_RE, parser), "link", 160)
    inline.register(_Image(IMAGE_LINK_RE, parser), "image_link", 150)
    inline.register(FootnoteInlineProcessor(_FOOTNOTE_MARK, footnotes), "footnote", 175)
    if is_review:
        parser.treeprocessors.register(_PlainParagraphs(parser), "plain_paragraphs", 21)
        for name in ("backtick", "em_strong", "automail"):
            inline.deregister(name)
        inline.register(_Emphasis(EMPHASIS.pattern), "inner_emphasis", 60)
        inline.register(_Emphasis(ITALIC_OPENS_BOLD), "italic_opens_bold", 59)
        inline.register(_Emphasis(EMPHASIS.pattern), "middle_emphasis", 58)
        inline.register(_Emphasis(OUTER_EMPHASIS.pattern), "outer_emphasis", 57)
    return parser


class _Lines(Preprocessor):
    """Rewrites a text's lines for Python-Markdown, but leaves <pre>, <script> and <style> alone."""

    md: Markdown

    def __init__(self, md: Markdown, is_review: bool) -> None:
        super().__init__(md)
        self.is_review = is_review

    def run(self, lines: list[str]) -> list[str]:
        source = "\n".join(lines)
        source = _VERBATIM.sub(lambda element: self.md.htmlStash.store(element[0]), source)
        closed = {name.lower() for name in re.findall(r"</([\w:-]++)", source)}
        tags = self.md.inlinePatterns["html"]
        assert isinstance(tags, _Tag)
        tags.closed = closed
        source = TAG.sub(lambda tag: tag[0].replace("\n", " "), source)
        return standard_lines(source.split("\n"), is_review=self.is_review)


class _PlainParagraphs(Treeprocessor):
    """Tells Python-Markdown to skip each paragraph with no markup, which saves much time."""

    def run(self, root: Element) -> None:
        for paragraph in root.iter("p"):
            if paragraph.text and not any(mark in paragraph.text for mark in "[<&*_`~\\\n"):
                paragraph.text = AtomicString(paragraph.text)


class _Tag(HtmlInlineProcessor):
    """Passes HTML tags through, and leaves words in angle brackets, like <Parasite>, as text."""

    closed: set[str]  # the names in the document's closing tags

    def handleMatch(self, m: re.Match[str], data: str) -> _Replacement:  # type: ignore[override]
        if not is_markup(m, self.closed):
            return None, m.start(), m.end()
        return super().handleMatch(m, data)


class _Link(LinkInlineProcessor):
    """A faster version of Python-Markdown's parser for links, which look like [text](address).

    It finds the closing bracket first, and passes only "(address)" to the library. Otherwise the
    library searches to the end of the paragraph at each "](", which takes quadratic time.
    """

    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        if not (target := _LINK_TARGET.match(data, index)):
            return "", None, index, False
        address, title, end, is_link = super().getLink(target[0], 0)
        return address, title, index + end, is_link


class _Image(_Link, ImageInlineProcessor):
    """A faster version of Python-Markdown's parser for images, which look like ![text](address)."""


class _Emphasis(InlineProcessor):
    """Reads *italic*, **bold** and similar marks only around whole words, so "f**k" stays."""

    def handleMatch(self, m: re.Match[str], data: str) -> _Replacement:  # type: ignore[override]
        mark, words = filter(None, m.groups())
        mark = mark.replace("_", "*")
        outer = inner = Element({"~~": "del", "`": "code", "*": "em"}.get(mark, "strong"))
        if mark == "***":
            outer.append(inner := Element("em"))
        inner.text = words
        return outer, m.start(), m.end()

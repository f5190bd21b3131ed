"""A review's words as HTML, with marks on those that weighed."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from markupsafe import Markup

from sitegen.model import Cue
from sitegen.render.movie.passages import Passage

_WORD = re.compile(r"[^\W_]+")
_WORD_OUTSIDE_MARKUP = re.compile(r'<(?:[^>"]|"[^"]*")*>|&#?\w+;|([^\W_]+)')
_CONTEXT = 40  # characters on each side, by which a cue is found again


def passage_html(text: str, passage: Passage, cues: Iterable[Cue]) -> Markup:
    return Markup(passage.with_ellipses(_marked(text, passage.start, passage.end, cues).strip()))


def paragraphs_html(text: str, cues: Iterable[Cue]) -> Markup:
    return Markup("".join(map(_paragraph, _marked(text, 0, len(text), cues).split("\n\n"))))


def with_marks(html: str, text: str, cues: Iterable[Cue]) -> Markup:
    """Carry marks over from a review's plain text to its formatted original."""
    words = [match for match in _WORD_OUTSIDE_MARKUP.finditer(html) if match[1]]
    pieces, position = [], 0
    for cue, first, last in _located(text, cues, [word[0] for word in words]):
        spans = [(words[first].start(), words[last].end())]
        if "<" in html[slice(*spans[0])]:  # A mark may not cross the edge of an element.
            spans = [word.span() for word in words[first : last + 1]]
        for start, end in spans:
            pieces += [html[position:start], _mark(html[start:end], cue)]
            position = end
    return Markup("".join([*pieces, html[position:]]))


def _located(text: str, cues: Iterable[Cue], words: list[str]) -> Iterator[tuple[Cue, int, int]]:
    """Find each cue's first and last word by its neighbours, as the two texts differ in places."""
    joined, searched = f" {' '.join(words)} ", 0
    for cue in cues:
        own = _WORD.findall(text, cue.start, cue.end)
        before = _WORD.findall(text, max(cue.start - _CONTEXT, 0), cue.start)[1:]
        after = _WORD.findall(text, cue.end, cue.end + _CONTEXT)[:-1]
        for left, right in ((before, after), (before, []), ([], after)) if own else ():
            lead = "".join(f" {word}" for word in left)
            at = joined.find(f"{lead} {' '.join(own + right)} ", max(searched - len(lead), 0))
            if at >= 0:
                first = joined.count(" ", 0, at + len(lead))
                searched = at + len(lead) + len(" ".join(own)) + 1
                yield cue, first, first + len(own) - 1
                break


def _marked(text: str, position: int, end: int, cues: Iterable[Cue]) -> str:
    pieces = []
    for cue in cues:
        if position <= cue.start and cue.end <= end:
            words = escape(text[cue.start : cue.end], quote=False)
            pieces += [escape(text[position : cue.start], quote=False), _mark(words, cue)]
            position = cue.end
    return "".join([*pieces, escape(text[position:end], quote=False)])


def _mark(html: str, cue: Cue) -> str:
    return f'<mark class="{"up" if cue.weight > 0 else "down"}">{html}</mark>'


def _paragraph(html: str) -> str:
    quoted = html.removeprefix("&gt; ")
    return f"<p>{html}</p>" if quoted == html else f'<p class="quoted">{quoted}</p>'

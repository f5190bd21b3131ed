"""Turn a review's text into HTML, with <mark> around the words that affected its score."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from markupsafe import Markup

from sitegen.model import Cue, Formatting
from sitegen.render.movie.passages import Passage

_OPENING_QUOTE = re.compile(r"""(?<![^\s(\[—–])["']++(?=\S)(?!\d\ds)""")  # but not as in '70s
_OPENING, _CLOSING = str.maketrans("\"'", "“‘"), str.maketrans("\"'", "”’")


def passage_html(text: str, passage: Passage, cues: Iterable[Cue]) -> Markup:
    """Return a quoted part of a review, with an ellipsis where it is cut from a sentence."""
    return Markup(passage.with_ellipses(_marked(text, passage.start, passage.end, cues).strip()))


def paragraphs_html(text: str, cues: Iterable[Cue]) -> Markup:
    """Return a whole review as plain paragraphs."""
    return Markup("".join(map(_paragraph, _marked(text, 0, len(text), cues).split("\n\n"))))


def formatted_html(text: str, formatting: Formatting, cues: Sequence[Cue]) -> str:
    """Return a whole review as HTML, with its writer's formatting and curly quotation marks.

    `cues` are the phrases to highlight, in the order of the text. One that crosses a tag is
    highlighted on each side of it.
    """
    # Each quotation mark is replaced by one character, so all offsets stay right.
    curled = _OPENING_QUOTE.sub(lambda mark: mark[0].translate(_OPENING), text).translate(_CLOSING)
    if not formatting:
        return paragraphs_html(curled, cues)
    pieces, position, code_depth = [], 0, 0
    for start, end, html in formatting:
        inside = (
            Cue(max(cue.start, position), min(cue.end, start), cue.weight)
            for cue in cues
            if max(cue.start, position) < min(cue.end, start)
        )
        pieces += [_marked(text if code_depth else curled, position, start, inside), html]
        position = end
        code_depth += html.count("<code") - html.count("</code")
    return "".join(pieces)


def _marked(text: str, position: int, end: int, cues: Iterable[Cue]) -> str:
    """Escape text[position:end], and put <mark> round each highlighted phrase that is inside it."""
    pieces = []
    for cue in cues:
        if position <= cue.start and cue.end <= end:
            words = escape(text[cue.start : cue.end], quote=False)
            mark = f'<mark class="{"up" if cue.weight > 0 else "down"}">{words}</mark>'
            pieces += [escape(text[position : cue.start], quote=False), mark]
            position = cue.end
    return "".join([*pieces, escape(text[position:end], quote=False)])


def _paragraph(html: str) -> str:
    quoted = html.removeprefix("&gt; ")
    return f"<p>{html}</p>" if quoted == html else f'<p class="quoted">{quoted}</p>'

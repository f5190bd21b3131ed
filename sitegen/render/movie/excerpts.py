"""Decide which of a reviewer's words are published. No other code takes text from a review."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from markupsafe import Markup

from sitegen.model import Cue

Span = tuple[int, int]

# All the excerpts of one review together come to a third of it, within these bounds (characters).
_SHARE = 1 / 3
_LEAST = 100  # a one-line note has no shorter part worth quoting
_MOST = 600
_LONGEST = 220  # one passage
_SHORTEST = 45  # one that had to be cut
_STOP = r"[.!?।。…]+[\"'”’)]*"
_SENTENCE_END = re.compile(rf"{_STOP}(?:\s+|(?=[A-Z][a-z]))|\n+")  # some type no space after it
_ENDED = re.compile(rf"(?:{_STOP}\s*|\n)\Z")


class Quoter:
    """A quoter hands out passages of one review until its allowance is spent. Repeats are free."""

    def __init__(self, text: str, quotes: str) -> None:
        self.own_words = _own_words(text)
        self._text = text
        self._taken: set[int] = set()  # the positions of the published characters
        self._allowance = {
            "full": len(text),
            "excerpts": min(max(int(len(text) * _SHARE), _LEAST), _MOST),
            "none": 0,
        }[quotes]

    def take(self, span: Span) -> bool:
        """Publish exactly these characters, if they are few and the allowance covers them."""
        start, end = span
        if end - start > _LONGEST:
            return False
        new = set(range(start, end)) - self._taken
        if len(self._taken) + len(new) > self._allowance:
            return False
        self._taken |= new
        return True

    def take_part(self, span: Span, cues: Sequence[Cue]) -> Span | None:
        """Publish the span, or as much as is allowed around its strongest cue."""
        if self.take(span):
            return span
        for length in (_LONGEST, min(_LONGEST, self._allowance - len(self._taken))):
            if length >= _SHORTEST and self.take(part := self._clip(span, cues, length)):
                return part
        return None

    def sentence_at(self, position: int) -> Span:
        """Find the sentence here. Its edges may be cut, but only beyond any passage's reach."""
        start = max(0, position - 2 * _LONGEST)
        for gap in _SENTENCE_END.finditer(self._text, start, position):
            start = gap.end()
        reach = min(position + 2 * _LONGEST, len(self._text))
        end = _SENTENCE_END.search(self._text, position, reach)
        return start, end.start() + len(end[0].rstrip()) if end else reach

    def passage(self, span: Span, cues: Iterable[Cue]) -> Markup:
        """A span that was taken, with an ellipsis wherever it cuts into a sentence."""
        start, end = span
        opens = not start or _ENDED.search(self._text, start - 6, start)
        closes = self._text[end : end + 1] in ("", "\n") or _ENDED.search(self._text, end - 6, end)
        marked = self._marked(span, cues).strip()
        ending = marked if closes else marked.rstrip(",") + "\N{NO-BREAK SPACE}…"
        return Markup(ending if opens else "…\N{NO-BREAK SPACE}" + ending)

    def words(self, cue: Cue) -> Markup:
        return Markup(self._marked((cue.start, cue.end), [cue]))

    def paragraphs(self, cues: Iterable[Cue]) -> Markup:
        """The whole review. The caller has checked that the site publishes whole reviews."""
        blocks = self._marked((0, len(self._text)), cues).split("\n\n")
        return Markup("".join(map(_paragraph, blocks)))

    def _clip(self, span: Span, cues: Sequence[Cue], length: int) -> Span:
        start, end = span
        if end - start <= length:
            return span
        inside = (cue for cue in cues if start <= cue.start < end)
        strongest = max(inside, key=lambda cue: abs(cue.weight), default=None)
        # More is kept before the cue than after it: that is where a negation would be.
        focus = strongest.end - 2 * length // 3 if strongest else start
        left = min(max(start, focus), end - length)
        right = left + length
        first, last = self._text.find(" ", left, right), self._text.rfind(" ", left, right)
        if last - first < length // 2:  # a script without spaces
            return left, right
        return left if left == start else first + 1, right if right == end else last

    def _marked(self, span: Span, cues: Iterable[Cue]) -> str:
        position, end = span
        pieces = []
        for cue in cues:
            if position <= cue.start and cue.end <= end:
                words = escape(self._text[cue.start : cue.end], quote=False)
                side = "up" if cue.weight > 0 else "down"
                pieces += [
                    escape(self._text[position : cue.start], quote=False),
                    f'<mark class="{side}">{words}</mark>',
                ]
                position = cue.end
        return "".join([*pieces, escape(self._text[position:end], quote=False)])


def _own_words(text: str) -> Span:
    """All of a review or, if it quotes someone, its longest paragraph that does not."""
    if not text.startswith("> ") and "\n> " not in text:
        return 0, len(text)
    spans = (paragraph.span() for paragraph in re.finditer(r"^(?!> ).+", text, re.M))
    return max(spans, key=lambda span: span[1] - span[0], default=(0, 0))


def _paragraph(html: str) -> str:
    quoted = html.removeprefix("&gt; ")
    return f"<p>{html}</p>" if quoted == html else f'<p class="quoted">{quoted}</p>'

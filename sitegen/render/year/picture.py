"""Lay out the summary of one year's diary as a picture to share."""

from collections.abc import Iterator, Sequence

from sitegen.render.drawing import INK, MARGIN, RULE, WIDTH, Box, Picture, Text
from sitegen.render.lettering import shortened
from sitegen.render.translator import Translator
from sitegen.render.year.figures import YearFigures

_HEIGHT = 315  # With the width, this is the shape that link previews expect.
_LINE = WIDTH - 2 * MARGIN
_MONTH, _TALLEST, _BASE = 19, 108, 248  # a month's width, the tallest bar, and the bars' foot
_NOTES_FROM, _NOTES_TOP = 280, 120
_NOTES_ROOM, _UNDER_LINE, _UNDER_NOTE = 8, 18, 24  # how many lines fit, and their spacing
_NOTES_WIDTH = 0.95 * (WIDTH - MARGIN - _NOTES_FROM)  # The reader's font may be wider than ours.


def year_picture(
    heading: str,
    totals: str,
    figures: YearFigures,
    notes: dict[str, list[str]],
    site_title: str,
    translator: Translator,
) -> Picture:
    """Lay out a year's picture: a column for each month on the left, and notes on the right.

    `notes` has short lines of text under labels, such as "Highest rated".
    """
    notes = {label: lines for label, lines in notes.items() if lines}
    texts = [
        Text(MARGIN, 50, shortened(heading, _LINE, 32, True), 32, bold=True),
        Text(MARGIN, 80, shortened(totals, _LINE, 15), 15),
        Text(MARGIN, _HEIGHT - 14, shortened(site_title, _LINE, 12, True), 12, bold=True),
        *_notes(notes),
    ]
    boxes = [Box(0, _HEIGHT - 34, WIDTH, 0.5, RULE)]
    step = _MONTH if notes else _LINE / 12
    most = max(count for _, count in figures.months)
    for index, (month, count) in enumerate(figures.months):
        x, tall = MARGIN + index * step, round(_TALLEST * count / most) + 1
        boxes.append(Box(x, _BASE - tall, step - 3, tall, INK if count else RULE))
        texts.append(Text(x + 2, _BASE + 16, translator.month(month)[0], 11))
        if count == most:
            texts.append(Text(x, _BASE - tall - 5, translator.number(count), 11))
    said = (f"{label}: {', '.join(lines)}" for label, lines in notes.items())
    return Picture(_HEIGHT, ". ".join([heading, totals, *said]), boxes, texts)


def _notes(notes: dict[str, list[str]]) -> Iterator[Text]:
    """Yield the lines of text beside the chart in a year's picture, with their positions.

    `notes` maps each heading, such as "Highest rated", to the lines below it. If they do not all
    fit, the last lines under the first heading are dropped.
    """
    spare = _NOTES_ROOM - sum(1 + len(lines) for lines in notes.values())
    y = _NOTES_TOP
    for index, (label, lines) in enumerate(notes.items()):
        shown: Sequence[str] = lines[: len(lines) + spare] if index == 0 else lines
        yield Text(_NOTES_FROM, y, shortened(label, _NOTES_WIDTH, 11, True), 11, bold=True)
        for line in shown:
            y += _UNDER_LINE
            yield Text(_NOTES_FROM, y, shortened(line, _NOTES_WIDTH, 14))
        y += _UNDER_NOTE

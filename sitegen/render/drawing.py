"""Draw a picture made of boxes and text: as SVG to embed, and as PNG for link previews."""

import re
from functools import cache
from html import escape
from io import BytesIO
from typing import Literal, NamedTuple

from sitegen.render.lettering import mask_of

WIDTH, MARGIN = 600, 24
COVER = 96  # the height of the coloured band at the top
_SCALE = 2  # pixels of the PNG to one unit
# The default theme's colours: a picture on another site cannot read our styles.
INK, _ACCENT, _PAPER = "#16140f", "#f6d743", "#fcfbf7"
PRAISE, FAULT, RULE = "#155f9c", "#b93d0b", "#d9d5c8"
THIN = {PRAISE: "#8fb2cd", FAULT: "#dda187"}  # paler, for a bar of one or two reviews
_FILLS = INK, RULE, PRAISE, FAULT, *THIN.values()
_SHADES = 100  # palette entries from a background to ink, for the edges of letters
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    words: str
    size: int = 14
    anchor: Literal["start", "end"] = "start"
    bold: bool = False


class Picture(NamedTuple):
    """A picture's height, its description for screen readers, and the boxes and text in it."""

    height: int
    description: str
    boxes: list[Box]
    texts: list[Text]


def as_svg(picture: Picture) -> bytes:
    def safe(words: str) -> str:
        return escape(_NOT_IN_XML.sub("", words), quote=False)

    height = picture.height
    boxes = Box(0, 0, WIDTH, height, _PAPER), Box(0, 0, WIDTH, COVER, _ACCENT), *picture.boxes
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" role="img" fill="{INK}"'
        ' font-family="system-ui, Segoe UI, Roboto, Helvetica, Arial, sans-serif">',
        f"<title>{safe(picture.description)}</title>",
        *(
            f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{tall}" fill="{fill}"/>'
            for x, y, width, tall, fill in boxes
        ),
        *(
            f'<text x="{x:.1f}" y="{y}" font-size="{size}" text-anchor="{anchor}"'
            f' font-weight="{700 if bold else 400}">{safe(words)}</text>'
            for x, y, words, size, anchor, bold in picture.texts
        ),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def as_png(picture: Picture) -> bytes:
    """Draw a picture as a PNG. It uses a palette, which is three times as fast as full colour."""
    from PIL import Image

    image = Image.new("L", (_SCALE * WIDTH, _SCALE * picture.height), _SHADES)
    image.paste(0, (0, 0, _SCALE * WIDTH, _SCALE * COVER))
    for x, y, width, height, fill in picture.boxes:
        left, top, right, bottom = (round(_SCALE * n) for n in (x, y, x + width, y + height))
        image.paste(2 * _SHADES + _FILLS.index(fill), (left, top, right, bottom))
    for x, y, words, size, anchor, bold in picture.texts:
        letters = mask_of(words, _SCALE * size, bold)
        corner = round(_SCALE * x) - letters.width * (anchor == "end"), round(_SCALE * (y - size))
        image.paste(_SHADES * (1 if y < COVER else 2) - 1, corner, letters)
    image.putpalette(_palette())
    image.save(saved := BytesIO(), "PNG", compress_level=1)
    return saved.getvalue()


@cache
def _palette() -> bytes:
    """Return the PNG's palette: shades for text on each background, and then the bars' colours."""
    accent, paper, ink, *fills = (bytes.fromhex(c[1:]) for c in (_ACCENT, _PAPER, INK, *_FILLS))
    shades = (
        round(start + (end - start) * shade / (_SHADES - 1))
        for background in (accent, paper)
        for shade in range(_SHADES)
        for start, end in zip(background, ink, strict=True)
    )
    return bytes(shades) + b"".join(fills)

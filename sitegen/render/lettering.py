"""Measure and draw the text of a picture, in the font that ships in data/fonts/."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sitegen.support.resources import DATA

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

REGULAR, BOLD = DATA / "fonts" / "regular.ttf", DATA / "fonts" / "bold.ttf"
# The code points in the font: Latin, Greek and Cyrillic, then punctuation, fractions and stars.
DRAWABLE = ((0x20, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x218F), (0x2605, 0x2606))
_UNDRAWABLE = re.compile("[^{}]".format("".join(f"{chr(a)}-{chr(b)}" for a, b in DRAWABLE)))
_MEASURED_AT = 64  # font size


def width_of(words: str, size: float, bold: bool = False) -> float:
    """Return the width of a line of text. A letter that the font lacks is taken to be square."""
    known, unknown = _UNDRAWABLE.subn("", words)
    return size * (_font(_MEASURED_AT, bold).getlength(known) / _MEASURED_AT + unknown)


# Labels and counts recur from movie to movie.
@lru_cache(maxsize=512)
def shortened(words: str, width: float, size: float, bold: bool = False) -> str:
    """Cut a line to fit a width, and end it with an ellipsis if it was cut."""
    line = words[: int(width)]  # Every letter is wider than one unit.
    while line and (actual := width_of(line + "…" * (line != words), size, bold)) > width:
        line = line[: int(len(line) * width / actual)]
    return line if line == words else line.rstrip() + "…"


@lru_cache(maxsize=512)
def mask_of(words: str, size: int, bold: bool) -> "Image":
    """Draw a line of text as a greyscale mask. Its baseline is `size` pixels below the top.

    A character that the font lacks, such as a Japanese letter or an emoji, is left out.
    """
    from PIL import Image, ImageDraw

    drawn = " ".join(_UNDRAWABLE.sub("", unicodedata.normalize("NFC", words)).split())
    font = _font(size, bold)
    mask = Image.new("L", (round(font.getlength(drawn)) + 2, 3 * size // 2))
    ImageDraw.Draw(mask).text((1, size), drawn, 255, font, "ls")
    return mask


@cache
def _font(size: int, bold: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    # The basic engine gives the same picture whether or not the machine has Raqm.
    return ImageFont.truetype(BOLD if bold else REGULAR, size, layout_engine=ImageFont.Layout.BASIC)

"""Draw a movie's title and chart as a picture, for other sites to embed and for link previews."""

from sitegen.model import OVERALL
from sitegen.profiles.stance import Reception, Standing
from sitegen.render.bundle import Files
from sitegen.render.drawing import (
    COVER,
    FAULT,
    INK,
    MARGIN,
    PRAISE,
    RULE,
    THIN,
    WIDTH,
    Box,
    Picture,
    Text,
    as_png,
    as_svg,
)
from sitegen.render.lettering import shortened, width_of
from sitegen.render.listings import FEW_REVIEWS, Listing
from sitegen.render.movie.evidence import View
from sitegen.render.theme import Theme
from sitegen.render.translator import Translator
from sitegen.support.films import FilmName

_PREVIEW_BARS = 6  # With these, the height is the 315 that link previews expect.
_TOP, _ROW, _FOOT = COVER + 6, 29, 45  # where the bars start, and the heights of a row and the foot
_BARS_FROM, _BARS_TO = 210, 540
_LINE, _LABEL, _NAME = WIDTH - 2 * MARGIN, 150, 300  # widths
_TITLE_SIZES = (32, 28, 24, 20)
_SMALL_TITLE = 17  # the size of a title that needs two lines
_SPARE = 0.9  # the share of a line to fill, since the reader's font may be wider than ours


def picture_files(listing: Listing, view: View, theme: Theme) -> Files:
    """Draw a movie's chart as profile.svg and, if the site has a base_url, as profile.png.

    The PNG is for link previews, which need a full address.
    """
    bars = {found.aspect: found.standing for found in view.findings if found.standing}
    labelled = {aspect.label: bar for aspect, bar in bars.items()}
    files = {"profile.svg": as_svg(_picture(listing, labelled, max(len(bars), 1), theme))}
    if theme.config.base_url:
        discussed = sorted(bars, key=lambda aspect: (aspect.id != OVERALL, -bars[aspect].voices))
        labelled = {a.label: bar for a, bar in bars.items() if a in discussed[:_PREVIEW_BARS]}
        files["profile.png"] = as_png(_picture(listing, labelled, _PREVIEW_BARS, theme))
    return files


def _picture(listing: Listing, bars: dict[str, Standing], rows: int, theme: Theme) -> Picture:
    """Lay out a movie's title, rating and bars, with room for `rows` bars."""
    translator, height = theme.translator, COVER + _ROW * rows + _FOOT
    _, rating = translator.gettext, listing.rating_text
    title = str(FilmName(listing.title, listing.year))
    has_share = listing.shows_reception and listing.reception.total > FEW_REVIEWS
    facts = [
        _share(listing.reception, translator) if has_share else "",
        _("Rated %(rating)s", rating=translator.rating_number(rating)) if rating else "",
        translator.ngettext("%(num)s review", "%(num)s reviews", listing.reviews),
    ]
    verdict = " · ".join(filter(None, facts))
    tallies = [
        f"{label}: "
        + _("%(praised)s for, %(faulted)s against", praised=bar.praised, faulted=bar.faulted)
        for label, bar in bars.items()
    ]
    texts = [
        *_title(title),
        Text(MARGIN, 80, shortened(verdict, _LINE, 15), 15),
        Text(MARGIN, height - 14, shortened(theme.config.title, _NAME, 12, True), 12, bold=True),
    ]
    rule = Box(0, height - 34, WIDTH, 0.5, RULE)
    picture = Picture(height, ". ".join([title, verdict, *tallies]), [rule], texts)
    if bars:
        _add_bars(picture, bars, translator)
    elif listing.card.unread == listing.reviews:
        texts.append(Text(MARGIN, _TOP + 20, _("No review was read.")))
    else:
        texts.append(Text(MARGIN, _TOP + 20, _("No aspect is praised or faulted.")))
    return picture


def _share(reception: Reception, translator: Translator) -> str:
    """Return text such as "80% positive", with a note if it counts predicted verdicts."""
    _, percent = translator.gettext, reception.percent
    if not reception.predicted:
        return _("%(percent)s%% positive", percent=percent)
    if reception.predicted == reception.total:
        return _("%(percent)s%% positive, predicted from the text", percent=percent)
    return _("%(percent)s%% positive, partly predicted", percent=percent)


def _title(title: str) -> list[Text]:
    """Lay out a title in the largest size that fits on one line, or else on two lines."""
    title, room = " ".join(title.split()), _SPARE * _LINE
    width = width_of(title, 1, bold=True)
    if size := next((size for size in _TITLE_SIZES if size * width <= room), None):
        return [Text(MARGIN, 50, title, size, bold=True)]
    first = shortened(title, room, _SMALL_TITLE, True).removesuffix("…")
    first = first.rpartition(" ")[0] or first
    second = shortened(title[len(first) :].strip(), room, _SMALL_TITLE, True)
    return [
        Text(MARGIN, y, line, _SMALL_TITLE, bold=True) for y, line in ((32, first), (54, second))
    ]


def _add_bars(picture: Picture, bars: dict[str, Standing], translator: Translator) -> None:
    """Draw a row for each aspect, with reviews against it on the left, and for it on the right."""
    boxes, texts = picture.boxes, picture.texts
    left = max(2, *(bar.faulted for bar in bars.values()))
    right = max(2, *(bar.praised for bar in bars.values()))
    unit = (_BARS_TO - _BARS_FROM) / (left + right)
    zero = _BARS_FROM + left * unit
    for row, (label, bar) in enumerate(bars.items()):
        y = _TOP + row * _ROW
        texts.append(Text(MARGIN, y + 19, shortened(label, _LABEL, 14)))
        if width := bar.faulted * unit:
            boxes.append(Box(zero - width, y + 6, width, 17, THIN[FAULT] if bar.thin else FAULT))
            texts.append(Text(zero - width - 5, y + 19, str(bar.faulted), 13, "end"))
        if width := bar.praised * unit:
            boxes.append(Box(zero, y + 6, width, 17, THIN[PRAISE] if bar.thin else PRAISE))
            texts.append(Text(zero + width + 5, y + 19, str(bar.praised), 13))
    boxes.append(Box(zero - 0.5, _TOP, 1, _ROW * len(bars), INK))
    key = translator.gettext("Reviews against (left) and for (right)")
    texts.append(Text(WIDTH - MARGIN, picture.height - 14, key, 12, "end"))

"""Bytes as text, and text that was once decoded wrongly."""

import re

from sitegen.errors import Problem, Report, SiteError

_FIX = "Save it as UTF-8, or give sitegen import --encoding NAME, such as cp1250 or shift_jis"
# No Western text has five such characters in a row. Another script, read as Western, does.
_GARBLED = re.compile(r"(?:([\x80-\x9f\xa1-\xffŒ-˜–-›€™])(?!\1)){5}")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
# How a UTF-8 sequence starts when it is read as Windows-1252 or Latin-1, or as Mac Roman.
_MOJIBAKE = re.compile("[Â-ô][\x80-\xbfŒ-˜–-›€™]|Ã |‚Ä|√")


def decode(
    data: bytes, file: str = "", encoding: str | None = None, report: Report | None = None
) -> str:
    """Return text with "\\n" line ends. `report` is told how a file that is not UTF-8 was read."""
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError:
        if encoding:
            raise SiteError(Problem(file, f"is not {encoding}", "Try another --encoding")) from None
        text, assumed = _guess(data, file)
        if report and assumed != "utf-16":
            cause = f"is not UTF-8, so it was read as {assumed}, which may be wrong"
            report.notes.append(Problem(file, cause, _FIX))
    if "\0" in text:
        raise SiteError(Problem(file, "is not text in UTF-8", _FIX))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def mend(text: str) -> str:
    """Turn "isnâ€™t" back into "isn’t"."""
    if text.isascii() or not _MOJIBAKE.search(text):
        return text
    import ftfy

    return "\n".join(map(ftfy.fix_encoding, text.split("\n")))


def _guess(data: bytes, file: str) -> tuple[str, str]:
    """UTF-8 with one stray byte is read as Windows-1252 too, and then mended."""
    import ftfy

    try:
        guessed, assumed = ftfy.guess_bytes(data)
    except UnicodeError:
        raise SiteError(Problem(file, "is cut short or damaged", "Save it again")) from None
    text, assumed = mend(guessed), assumed.removeprefix("sloppy-")
    was_utf8 = len(_BEYOND_ASCII.findall(text)) < 0.7 * len(_BEYOND_ASCII.findall(guessed))
    if not was_utf8 and _GARBLED.search(guessed):
        cause = f"is not UTF-8, and makes no sense as {assumed}"
        raise SiteError(Problem(file, cause, _FIX))
    return text, assumed

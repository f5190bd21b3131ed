"""Decode bytes into text, and repair text that an earlier program decoded wrongly."""

import re

from sitegen.errors import Choice, Problem, Question, Report, SiteError

_FIX = "Save it as UTF-8, or give sitegen import --encoding NAME, such as cp1250 or shift_jis"
_OFFERED = ("cp1252", "mac_roman", "cp1250", "cp1251", "shift_jis", "gb18030", "euc_kr")
# No Western text has five such characters in a row. Another script, read as Western, does.
_GARBLED = re.compile(r"(?:([\x80-\x9f\xa1-\xffŒ-˜–-›€™])(?!\1)){5}")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_WORD = re.compile(rb"[^\0-/:-?|]{1,60}")
# How a UTF-8 sequence starts when it is read as Windows-1252 or Latin-1, or as Mac Roman.
_MOJIBAKE = re.compile("[Â-ô][\x80-\xbfŒ-˜–-›€™]|Ã |‚Ä|√")


def decode(
    data: bytes, file: str = "", encoding: str | None = None, report: Report | None = None
) -> str:
    """Decode a file's bytes, with Unix line ends. If the encoding is a guess, warn in `report`."""
    try:
        text = data.decode("utf-8" if not encoding or _is_surely_utf8(data) else encoding)
    except UnicodeError as error:
        if encoding:
            raise SiteError(Problem(file, f"is not {encoding}", "Try another --encoding")) from None
        text = _guess(data, file, getattr(error, "start", 0), report or Report())
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SiteError(Problem(file, f"is not text in UTF-8: line {line} has a NUL byte", _FIX))
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def mend(text: str) -> str:
    """Repair text that was once decoded with the wrong encoding: "isnâ€™t" gives "isn’t"."""
    if text.isascii() or not _MOJIBAKE.search(text):
        return text
    import ftfy

    return "\n".join(map(ftfy.fix_encoding, text.split("\n")))


def _is_surely_utf8(data: bytes) -> bool:
    """Whether bytes are valid UTF-8 and not just ASCII. If so, --encoding is ignored."""
    return not data.isascii() and data.decode(errors="replace").encode() == data


def _guess(data: bytes, file: str, first_bad_byte: int, report: Report) -> str:
    """Decode a file that is not UTF-8 by guessing its encoding.

    A warning shows one decoded word, so that the user can check the guess.
    """
    import ftfy

    try:
        guessed, assumed = ftfy.guess_bytes(data)
    except UnicodeError:
        raise SiteError(Problem(file, "is cut short or damaged", "Save it again")) from None
    text = mend(guessed)
    if assumed == "utf-16":  # Its byte-order mark leaves no doubt.
        return text
    nearby = _WORD.finditer(data, max(0, first_bad_byte - 20), first_bad_byte + 60)
    word = next(match[0] for match in nearby if match.end() > first_bad_byte)
    shown, assumed = mend(word.decode(assumed, "replace")), assumed.removeprefix("sloppy-")
    cause = f"is not UTF-8, so it was read as {assumed}, which gives '{shown}'"
    if len(_BEYOND_ASCII.findall(text)) < 0.7 * len(_BEYOND_ASCII.findall(guessed)):
        # It is UTF-8 with a few stray bytes, so no other encoding would read it better.
        report.warnings.append(Problem(file, cause, _FIX))
        return text
    readings = {name: word.decode(name, "replace") for name in _OFFERED}
    choices = tuple(
        Choice(reading, "--encoding", name)
        for name, reading in readings.items()
        if "\ufffd" not in reading
    )
    if _GARBLED.search(guessed):
        cause = f"is not UTF-8, and '{shown}' makes no sense as {assumed}"
        raise SiteError(Question(file, cause, _FIX, choices=choices))
    report.warnings.append(Question(file, cause, _FIX, choices=choices, is_required=False))
    return text

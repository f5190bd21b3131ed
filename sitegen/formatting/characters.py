"""Clean up white space and control characters."""

import re
import unicodedata

_CONTROL = re.compile(
    "\x1b\\[[\\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]"
)


def one_line(text: str) -> str:
    """Return the text with single spaces, no line breaks and no control characters."""
    if "  " in text or not text.isprintable():
        text = " ".join(_CONTROL.sub(_intended_character, text).split())
    return unicodedata.normalize("NFC", text.strip())


def without_controls(text: str) -> str:
    """Remove control characters, except line breaks and tabs. ASCII text is left as it is."""
    return text if text.isascii() else _CONTROL.sub(_intended_character, text)


def _intended_character(control: re.Match[str]) -> str:
    """Return the character, such as a dash, that a control code means in Windows-1252, or ""."""
    is_windows = "\x80" <= control[0] <= "\x9f"
    return control[0].encode("latin-1").decode("cp1252", "ignore") if is_windows else ""

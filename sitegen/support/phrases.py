"""Mark a constant as a phrase to translate, so that Babel adds it to the catalogues."""


def N_(phrase: str) -> str:  # noqa: N802 (gettext's usual name for this marker)
    """Return an English phrase unchanged, but mark it so that Babel lists it for translation."""
    return phrase

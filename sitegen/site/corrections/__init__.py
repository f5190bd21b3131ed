"""Read, apply and edit corrections.toml, in which a site's owner corrects the model's results."""

from sitegen.site.corrections.entries import CORRECTIONS_FILE, Corrections, parse_corrections

__all__ = ["CORRECTIONS_FILE", "Corrections", "parse_corrections"]

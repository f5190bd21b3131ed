"""Where the files that ship with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
DATA = PACKAGE / "data"
# The wheel carries the theme inside the package; a checkout keeps it beside the package.
THEME = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"

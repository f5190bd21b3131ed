"""Bringing the public datasets into the user's cache folder, and finding them there."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def datasets_folder() -> Path:
    return Path(os.environ.get("SITEGEN_DATASETS") or user_cache_path("sitegen") / "datasets")

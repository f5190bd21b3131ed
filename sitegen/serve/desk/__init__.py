"""The desk: a page of the preview where a site's owner checks the opinions that the model found.

It shows each opinion in its review, and saves the answer in corrections.toml.
"""

from sitegen.serve.desk.routes import DESK, Desk

__all__ = ["DESK", "Desk"]

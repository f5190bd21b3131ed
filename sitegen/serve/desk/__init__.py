"""The curator's desk: check each opinion in its review, and record the answer as a correction."""

from sitegen.serve.desk.routes import DESK, Desk

__all__ = ["DESK", "Desk"]

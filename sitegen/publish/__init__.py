"""The only code that writes to or deletes from the output."""

from sitegen.publish.output import Output

__all__ = ["Output"]

"""The only code that writes to or deletes from the output."""

from sitegen.publish.output import Output, Stamp, stamp

__all__ = ["Output", "Stamp", "stamp"]

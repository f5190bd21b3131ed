"""Write the built site to its output folder, and push it to git. No other code changes either."""

from sitegen.publish.output import Output

__all__ = ["Output"]

"""Write the built site to its output folder, and push the site to a git branch.

No code outside this package changes that folder or that branch.
"""

from sitegen.publish.output import Output

__all__ = ["Output"]

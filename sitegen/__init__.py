"""Reviews in, a static site of aspect profiles out. For use from Python, see sitegen.api."""

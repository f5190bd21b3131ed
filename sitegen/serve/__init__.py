"""`sitegen serve`: a web server that previews the site, and reloads it when a file is saved.

desk/ is its page for checking and correcting the opinions that the model found.
"""

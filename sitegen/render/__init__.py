"""Turn the movies' scores and reviews into a site's pages and data files."""

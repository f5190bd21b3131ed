"""Turn the movies' scores and reviews into a site's files. `pages/` has a module for each kind."""

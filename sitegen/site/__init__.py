"""Read the files that configure a site: its settings, aspects, corrections and templates."""

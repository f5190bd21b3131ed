"""A site's own files: its settings, its aspects, its corrections and its results."""

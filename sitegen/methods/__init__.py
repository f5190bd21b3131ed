"""Document classifiers: one file for each family, one interface, one registry."""

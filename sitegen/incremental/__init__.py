"""The stages of a build, each doing only the work that the last build did not."""

"""One module for each group of commands: options in, messages out."""

"""The live preview: a server, a watcher, and the loop between them."""

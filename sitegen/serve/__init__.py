"""The live preview: a server, a watcher, the loop between them, and the curator's desk."""

"""Records in, the bytes of the site's files out. `pages/` lists everything that is made."""

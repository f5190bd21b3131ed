"""Read a site's settings, reviews and pages, and the files that other services export."""

from sitegen.sources.collection import read_reviews
from sitegen.sources.content import read_content
from sitegen.sources.decoding import decode
from sitegen.sources.files import is_ignored, read_config, read_file, read_text
from sitegen.sources.folders import Folder, load_folder, movie_folders
from sitegen.sources.formats import read_tables
from sitegen.sources.markup import plain_text

__all__ = [
    "Folder",
    "decode",
    "is_ignored",
    "load_folder",
    "movie_folders",
    "plain_text",
    "read_config",
    "read_content",
    "read_file",
    "read_reviews",
    "read_tables",
    "read_text",
]

"""Records in, the bytes of the site's files out."""

from sitegen.render.bundle import Bundle
from sitegen.render.listings import Listing, listing
from sitegen.render.movie import movie_files
from sitegen.render.similar import Similar, similar_movies, taste_of
from sitegen.render.site import site_bundles
from sitegen.render.theme import Theme
from sitegen.render.urls import asset_path, poster_path

__all__ = [
    "Bundle",
    "Listing",
    "Similar",
    "Theme",
    "asset_path",
    "listing",
    "movie_files",
    "poster_path",
    "similar_movies",
    "site_bundles",
    "taste_of",
]

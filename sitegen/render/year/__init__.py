"""Prepare the "year in review" page: what was seen, what was praised, and a picture to share."""

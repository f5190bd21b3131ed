"""Opinions into a movie's scores and stances, its ranks and the movies like it."""

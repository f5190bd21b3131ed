"""Opinions into a film's scores, stances and ranks."""

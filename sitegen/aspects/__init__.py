"""The aspect matrix, the mentions in a review, and the profile of a movie."""

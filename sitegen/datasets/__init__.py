"""The public datasets: where they come from, and how each is read."""

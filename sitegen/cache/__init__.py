"""What a build may skip, and the workers that do the rest."""

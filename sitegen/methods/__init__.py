"""Whole-review classifiers. `catalog` declares each one, and `base` has their interface."""

"""Wrappers that let a build skip the stages whose inputs have not changed."""

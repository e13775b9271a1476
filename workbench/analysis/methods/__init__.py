"""Distances, classifiers and nulls that work on any columns."""

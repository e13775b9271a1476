"""These distances, classifiers and permutation nulls work on any columns of features."""

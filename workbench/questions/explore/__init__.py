"""This package provides views of a study's own texts: trees, distances, scatters and Zeta."""

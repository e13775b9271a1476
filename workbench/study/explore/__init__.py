"""Views of a study's own texts: trees, distances, scatters and Zeta."""

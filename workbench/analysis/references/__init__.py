"""This package picks the known works that an analysis learns from, and holds works out."""

"""This package reads and edits a study's own families of features."""

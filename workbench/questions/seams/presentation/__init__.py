"""This package presents curves and seams in words, charts and files."""

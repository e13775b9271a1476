"""Curves and seams, in words, charts and files."""

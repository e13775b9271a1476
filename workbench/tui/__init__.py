"""This package is the terminal app."""

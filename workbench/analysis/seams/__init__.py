"""This package finds seams, where the style changes inside one text, and calibrates the search."""

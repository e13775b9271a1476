"""Turning spans of text into points: a vocabulary, values, a scale and a whitening."""

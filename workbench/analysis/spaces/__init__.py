"""This package turns spans of text into points, by a vocabulary, values, scale and whitening."""

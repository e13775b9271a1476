"""This package turns files into tokens that keep their places in the source."""

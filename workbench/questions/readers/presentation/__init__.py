"""This package reports where the labels came from, and how well readers agree."""

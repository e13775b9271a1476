"""This package presents the sample-size experiment in words, charts and JSON."""

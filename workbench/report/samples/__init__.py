"""Sample sizes, in words, charts and JSON."""

"""This package scans Latin and Greek verse. `scansion.py` is the way in."""

"""This package reads dates, tests whether style drifts with them, and dates or orders works."""

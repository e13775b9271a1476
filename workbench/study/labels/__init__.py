"""This package handles label sheets, edits to them, and blind readings."""

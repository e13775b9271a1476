"""This package tests whether a text is by an author, and chooses among candidates."""

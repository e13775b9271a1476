"""This package presents the answers about authorship in words, tables, figures and JSON."""

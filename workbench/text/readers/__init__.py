"""This package has one reader for each format of file."""

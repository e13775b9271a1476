"""This package defines the keys of study.toml, and reads and changes that file."""

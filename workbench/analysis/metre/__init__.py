"""This package describes a poem's metre in figures."""

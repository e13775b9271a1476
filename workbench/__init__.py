"""A workbench for asking whether a corpus's style follows its author-names."""

__version__ = "0.1.0"

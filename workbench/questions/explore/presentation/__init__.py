"""This package presents the label-free axis and other views of a corpus in tables and charts."""

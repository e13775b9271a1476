"""This package turns results into tables, sentences, figures and files, for the CLI and the app."""

"""Tokens and labels to frozen results. Arrays only: no files, no screen."""

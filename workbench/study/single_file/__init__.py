"""This package keeps a user's work on a lone file in a small study. `opening` is the way in."""

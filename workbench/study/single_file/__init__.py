"""This package keeps a user's work on a lone file, one opened without a study, in a small study.

`opening` is the way in.
"""

"""The protocol tests whether style follows some labels, usually the names of authors.

Its verdict counts only if control runs, on texts whose answer is known, pass first.
"""

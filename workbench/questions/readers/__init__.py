"""This question is whether a second reader's labels agree with the analyst's."""

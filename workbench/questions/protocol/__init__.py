"""This question is whether style follows a study's labels, checked by runs on known authors."""

"""This package has one folder for each question that a study can be asked."""

"""This package manages the study folder on disk, and provides the object that front ends use."""

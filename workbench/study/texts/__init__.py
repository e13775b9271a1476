"""This package takes a study's texts from their files to tokens."""

"""This package words and draws a scansion and a metrical profile."""

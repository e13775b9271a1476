"""A study's texts, from their files to tokens."""

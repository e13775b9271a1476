"""A disputed text's candidates, in words and tables."""

"""This question asks how long a sample of a text must be to be attributed reliably."""

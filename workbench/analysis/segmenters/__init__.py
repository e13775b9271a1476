"""Segmenters turn a sequence of scores into stretches. Their constants are their arguments."""

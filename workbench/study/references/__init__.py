"""This package says which works count as known, to train on, calibrate or serve as strangers."""

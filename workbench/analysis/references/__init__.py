"""This package picks the works that train, calibrate or serve as strangers, and holds works out."""

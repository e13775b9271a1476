"""Which works count as known ones: to train on, to stand as strangers, or to calibrate with."""

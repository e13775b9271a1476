"""Calibration turns trials whose truth is known into likelihood ratios and error rates."""

"""Where inside one text the style changes: curves, seams and their calibration."""

"""This package presents the control series and the verdict in words and tables."""

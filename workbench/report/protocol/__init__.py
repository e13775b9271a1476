"""The control series and the verdict, in words and tables."""

"""A study's runs, and its control series."""

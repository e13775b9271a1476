"""This package defines the parts of a report, and how a terminal or a page shows them."""

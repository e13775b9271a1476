"""This question scans a text, and describes its metre."""

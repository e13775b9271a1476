"""The label-free axis, in tables and charts."""

"""Features turn tokens into rows of numbers. This package decides what is counted, and how."""

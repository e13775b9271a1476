"""These methods explore which texts resemble one another, and in which words."""

"""A study's own families of features, and edits to them."""

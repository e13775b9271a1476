"""These questions ask where the hand changes inside a text."""

"""These questions ask where the author (hand) changes inside a text. Such a place is a seam."""

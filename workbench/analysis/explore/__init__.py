"""What resembles what, with no labels given."""

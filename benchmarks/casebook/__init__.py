"""Real cases whose answers are documented, run with default settings. See docs/casebook.md."""

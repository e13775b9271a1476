"""Label sheets, their edits, and blind readings."""

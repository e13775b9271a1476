"""These questions ask whether a text is by a given author, and which candidate's it is."""

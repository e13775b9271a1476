"""Claims of authorship about a study's texts."""

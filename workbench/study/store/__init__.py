"""Files on disk: safe writing, the journal and the cache."""

"""This package keeps files on disk. It provides safe writing, the journal and the cache."""

"""The study folder on disk, and the object that front ends use."""

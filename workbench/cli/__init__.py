"""This package holds the commands. Heavy imports stay inside them, so that help is instant."""

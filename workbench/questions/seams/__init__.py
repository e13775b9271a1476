"""Scanning a study's texts, and pinning and splitting them."""

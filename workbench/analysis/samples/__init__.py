"""Eder's short-sample experiment, and the attribution of a disputed text."""

"""This package words and draws dates and orders, and computes nothing."""

"""This package asks when texts were written: it tests for drift, and dates or orders them."""

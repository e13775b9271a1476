"""A scorer measures the likeness of points. Each module here that has a `SCORER` is on offer."""

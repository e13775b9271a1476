"""A scorer measures the likeness of points. Each has a module here that defines `SCORER`."""

"""This package turns a folder of downloads into the entries and labels of a study."""

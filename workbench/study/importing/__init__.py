"""From a folder of downloads to the entries and labels of a study."""

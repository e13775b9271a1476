"""The analysis turns tokens and labels into frozen results, using no files and no screen."""

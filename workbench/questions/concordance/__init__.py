"""This question finds a word or a phrase in every work, with its rate and its contexts."""

"""Is a text by this author, by which of these, or by none of them?"""

"""Where the labels came from, and how readers agree."""

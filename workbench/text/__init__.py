"""Files to tokens that know where they came from."""

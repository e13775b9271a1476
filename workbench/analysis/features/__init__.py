"""From tokens to rows of numbers: what is counted, and how it is scaled."""

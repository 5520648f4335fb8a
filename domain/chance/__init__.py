"""Where faces come from: the seed, the GM's typing, or the record."""

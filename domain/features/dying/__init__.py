"""Death saves, in a game whose file has them."""

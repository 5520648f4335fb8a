"""One package for each game, and the list of those that ship."""

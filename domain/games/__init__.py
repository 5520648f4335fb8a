"""The protocol that a game fills in, the registry, and one package for each game."""

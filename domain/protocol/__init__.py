"""What a game or a feature fills in. Everything above knows them only by this."""

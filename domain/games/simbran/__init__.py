"""La terra del Simbran, an open-ended d100 game."""

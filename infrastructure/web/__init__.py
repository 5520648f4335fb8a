"""The live page for the players' phones."""

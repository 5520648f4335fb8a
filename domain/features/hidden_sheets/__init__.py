"""The GM's own sheets, and characters whom the players have not seen."""

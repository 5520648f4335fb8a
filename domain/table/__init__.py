"""The table: its state, the commands and facts of every game, and the rules between them."""

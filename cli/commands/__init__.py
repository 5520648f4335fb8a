"""The commands that take over a terminal. They are declared with the others, in `infrastructure/commands`."""

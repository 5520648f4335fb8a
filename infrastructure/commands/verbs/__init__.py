"""One module for each command that click parses. `--help` imports them all, so they import nothing heavy."""

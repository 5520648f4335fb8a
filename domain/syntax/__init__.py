"""How any line is typed and taken apart, whatever its verb."""

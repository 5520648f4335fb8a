"""Tables to roll on."""

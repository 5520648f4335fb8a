"""Results as JSON. `--json` and the Python API both take their replies from here."""

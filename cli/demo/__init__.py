"""`rollbook demo`, and the evenings that it plays."""

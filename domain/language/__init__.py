"""From typed text to a statement, and nothing else."""

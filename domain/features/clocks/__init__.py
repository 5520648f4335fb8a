"""Clocks, which fill as something draws near."""

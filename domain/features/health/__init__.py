"""Damage and healing, and the stat that they come off."""

"""Undoing, amending and ruling, and judging later entries again."""

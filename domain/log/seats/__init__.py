"""Seats, calls and joint dice."""

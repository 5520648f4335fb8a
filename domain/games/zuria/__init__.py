"""Jaun Zuriaren zaintzaileak, a Fate-dice game."""

"""The labels that Athkri's facts store. They are identifiers, so they never change; `phrases` puts them into words."""

KEPT_CARD = "kept card"
EXTRA_CARD = "critical's extra card"
DAMAGE_CARDS = "cards"
CARDS_FOR_DICE = "cards stand in for d6"
LEAST_DAMAGE = "damage is at least 1"
DAMAGE_PREFIX = "damage "
"""Followed by the dice, as in `damage 2d6+1`."""

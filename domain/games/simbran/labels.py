"""The labels that Simbran's facts store. They are identifiers, so they never change; `phrases` puts them into words."""

DICE = "dice"
HIDDEN = "hidden"
"""The kind of a term that players do not see."""
UNOWNED_SUFFIX = " (unowned)"
"""Follows the ability's name, which cannot hold a bracket."""

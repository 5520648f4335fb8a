"""A whole feature that Rollbook does not ship: each character may carry a lantern, which burns oil as scenes pass."""

from rollbook.domain.syntax.usage import Usage

USAGES = (Usage("lantern WHO", "Light a lantern, or fill it.", "lantern Ana", for_seats=True, topic="sheets"),)

"""title."""

from rollbook.domain.language.grammar import Grammar

GRAMMAR = Grammar()

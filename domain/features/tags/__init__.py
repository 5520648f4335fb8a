"""Conditions on a character, which may count down."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage("tag WHO... WORD [N]", "Mark a condition, for good or for N turns.", "tag Ana blessed 3", topic="fights"),
    Usage("untag WHO... WORD", "Clear a condition.", "untag Ana blessed", topic="fights"),
)

"""The GM's own sheets, and characters whom the players have not seen."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage("show WHO...", "Let the players know of someone who was added with --secret.", "show Vampire", topic="story"),
)

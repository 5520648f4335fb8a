"""An evening's title."""

from rollbook.domain.syntax.usage import Usage

USAGES = (Usage("title TEXT", "Name the evening.", "title The goblin cave", takes="text", topic="story"),)

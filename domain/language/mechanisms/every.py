"""The grammars of all the mechanisms."""

from rollbook.domain.language.mechanisms import clocks, counters, decks, health, tables, tags, title, turns

GRAMMARS = (
    health.GRAMMAR,
    counters.GRAMMAR,
    tags.GRAMMAR,
    clocks.GRAMMAR,
    turns.GRAMMAR,
    decks.GRAMMAR,
    tables.GRAMMAR,
    title.GRAMMAR,
)
MECHANISM_VERBS = {verb: read for grammar in GRAMMARS for verb, read in grammar.verbs.items()}

"""The grammars of all the mechanisms."""

from rollbook.domain.features.clocks import reading as clocks
from rollbook.domain.features.counters import reading as counters
from rollbook.domain.features.decks import reading as decks
from rollbook.domain.features.health import reading as health
from rollbook.domain.features.result_tables import reading as tables
from rollbook.domain.features.tags import reading as tags
from rollbook.domain.features.title import reading as title
from rollbook.domain.features.turns import reading as turns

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

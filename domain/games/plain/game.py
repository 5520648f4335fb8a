"""The game with no rules of its own, and so the smallest example of the protocol."""

from rollbook.domain.games.protocol import Game, Language, View, Wording
from rollbook.domain.table.rules import Rules

GAME: Game[None] = Game(
    name="dice",
    title="ordinary dice",
    commands=(),
    events=(),
    rules=Rules(
        blank=None,
        house={},
        decide=lambda table, command, chance: None,
        evolve=lambda game, event, entry: game,
    ),
    language=Language(verbs={}, stats={}),
    wording=Wording(tell=lambda event, names: None, rules={}, view=lambda table, character: View({})),
)

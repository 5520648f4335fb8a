"""The game with no rules of its own, and so the smallest example of the protocol."""

from rollbook.domain.kernel.messages import translatable
from rollbook.domain.protocol.game import Game, Language
from rollbook.domain.protocol.wording import Wording
from rollbook.domain.table.rules import Rules

GAME: Game[None] = Game(
    name="dice",
    rules=Rules(
        title=translatable("ordinary dice"),
        commands=(),
        events=(),
        blank=None,
        house={},
        decide=lambda table, command, chance: None,
        evolve=lambda game, event, entry: game,
    ),
    language=Language(),
    wording=Wording(),
)

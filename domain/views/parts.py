"""An entry in parts: each of its rolls, with what came of that."""

from collections.abc import Sequence

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import FactView
from rollbook.domain.table.events import AmountDealt, DamageHealed, DamageMarked, WentDown
from rollbook.domain.table.results import FurtherRoll, Names, last_result
from rollbook.domain.views.facts import fact_views, sentence
from rollbook.domain.views.rolls import RollView, roll_view

_HURT = (DamageMarked, DamageHealed, AmountDealt, WentDown)


class Part(Value):
    roll: RollView | None
    rest: str

    @property
    def text(self) -> str:
        return joined("; ", [self.roll.text if self.roll else "", self.rest])


def roll_and_effects(
    game: AnyGame, facts: Sequence[Event], names: Names
) -> tuple[RollView | None, tuple[FactView, ...]]:
    """An entry's own roll, and its other facts."""
    own = last_result(facts)
    return roll_view(game, own, names, facts) if own else None, fact_views(game, facts, names, but=own)


def parts_of(
    game: AnyGame, facts: Sequence[Event], names: Names, roll: RollView | None, effects: Sequence[FactView]
) -> list[Part]:
    """`roll` is the entry's own, and comes first unless something leads. `effects` are its other facts."""
    if not effects:
        return [Part(roll, "")]
    is_led, views = any(each.leads for each in effects), {id(each.fact): each for each in effects}
    runs: list[tuple[RollView | None, list[FactView]]] = [(None if is_led else roll, [])]
    for fact in facts:
        view = views.get(id(fact))
        if is_led and roll and fact is roll.result:
            runs.append((roll, []))
        elif type(fact) is FurtherRoll and _is_told(fact):
            runs.append((roll_view(game, fact.result, names, drawn_for(fact, facts)), []))
        elif view:
            runs[-1][1].append(view)
    return [Part(each, sentence(after, names)) for each, after in runs]


def _is_told(roll: FurtherRoll) -> bool:
    """Not if it was only kept, or if a hidden sheet leaves nothing of it."""
    side = roll.result.side
    return not roll.spare and (side.total is not None or bool(side.faces or roll.result.outcome))


def drawn_for(roll: FurtherRoll, facts: Sequence[Event]) -> list[Event]:
    return [fact for fact in facts if isinstance(fact, DiceRolled) and fact.side == roll.place]


def gist(ledger: Ledger, number: int) -> str:
    """An entry's outcome and the damage, with none of the working."""
    facts, names = () if ledger.is_voided(number) else ledger.facts(number), ledger.names
    roll, effects = roll_and_effects(ledger.game, facts, names)
    hurt = [each for each in effects if isinstance(each.fact, _HURT)]
    return joined(" · ", [roll.verdict if roll else "", sentence(hurt, names)])

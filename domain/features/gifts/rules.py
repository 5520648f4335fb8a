"""Moving a number, or a piece of gear, from one sheet to another."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.counters.rules import Spend
from rollbook.domain.features.lists.rules import GEAR, LESS, MORE
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.commands import Adjust, Adjustment, Change, Command, Set, Setting, Step
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.sheet import counter_of
from rollbook.domain.table.versions import ACTIONS_SINCE


class Gift(Command, tag="gift"):
    who: int
    to: int
    what: str
    amount: int | None = None
    """None for gear."""

    @property
    def verb(self) -> str:
        return "give"

    @property
    def since(self) -> int:
        return ACTIONS_SINCE


def _give(facts: EntryFacts, command: Gift, chance: Chance) -> None:
    giver, taker, amount = facts.table.sheet(command.who), facts.table.sheet(command.to), command.amount
    if giver.id == taker.id:
        raise Refusal(tr("{name} is on both sides. Name someone else after to.", name=giver.name))
    if amount is None:
        facts.play(
            Set(
                tuple(
                    Change(who, (Setting(GEAR, command.what, tag),))
                    for who, tag in ((giver.id, LESS), (taker.id, MORE))
                )
            )
        )
        return
    if amount < 1:
        raise Refusal(tr("Give at least 1."))
    facts.play(Spend(giver.id, command.what, amount))
    name = giver.stats[fold(command.what)].name
    if (counter := counter_of(taker, name)) and counter[1] + amount > counter[2]:
        raise Refusal(
            tr("{name} has room for only {room} more {stat}.", name=taker.name, room=counter[2] - counter[1], stat=name)
        )
    if fold(name) in taker.stats or fold(name) in taker.rolls:
        facts.play(Adjust((Adjustment(taker.id, (Step(name, amount),)),)))
    else:
        facts.play(Set((Change(taker.id, (Setting(name, amount),)),)))


RULES = FeatureRules(decide={Gift: _give}, for_seats=(Gift,))

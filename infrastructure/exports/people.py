"""Who is who on a page. A character is one person, whatever they were called on each evening."""

from collections.abc import Mapping, Sequence

from rollbook.domain.log.carry_over import ending
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import CharacterAdded, CharacterRenamed
from rollbook.domain.table.state import GM
from rollbook.domain.value import Value


class Person(Value):
    name: str
    """The latest."""
    former: tuple[str, ...]
    is_player: bool


class Cast(Value):
    people: Sequence[Person]
    places: Sequence[Mapping[int, int]]
    """For each evening, where each character's id is in `people`."""


def cast_of(ledgers: Sequence[Ledger]) -> Cast:
    latest = _latest_names(ledgers)
    called: dict[str, list[str]] = {}
    players = set()
    for ledger, names in zip(ledgers, latest, strict=True):
        for name in names.values():
            called.setdefault(name, [])
        for number in range(1, ledger.last + 1):
            for fact in () if ledger.is_voided(number) else ledger.facts(number):
                if isinstance(fact, CharacterRenamed):
                    called[names[fact.who]].append(fact.old)
        players |= {names[each.id] for each in ledger.table.cast.values() if not each.npc}
    places = {name: at for at, name in enumerate(called)}
    return Cast(
        [
            Person(name, tuple(old for old in dict.fromkeys(former) if old != name), name in players)
            for name, former in called.items()
        ],
        [{who: places[name] for who, name in names.items()} for names in latest],
    )


def _latest_names(ledgers: Sequence[Ledger]) -> list[dict[int, str]]:
    """A character keeps their id from one evening into the next."""
    found = []
    later: dict[str, dict[int, str]] = {}
    for ledger in reversed(ledgers):
        end = ending(ledger)
        carried_on = later.get(end.link.hex(), {}) if end else {}
        names = {who: carried_on.get(who, name) for who, name in ledger.names.items() if who != GM}
        if parent := ledger.start.parent:
            carried = [fact.who for fact in ledger.entry(1).facts if isinstance(fact, CharacterAdded)]
            later[parent.link] = {who: names[who] for who in carried}
        found.append(names)
    return found[::-1]

"""Who is who on a page. A character is one person, whatever they were called on each evening."""

from collections.abc import Mapping, Sequence

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import CharacterRenamed
from rollbook.domain.table.state import GM
from rollbook.domain.views.latest_names import latest_names


class Person(Value):
    name: str
    """The latest."""
    former: tuple[str, ...]
    is_player: bool


class Cast(Value):
    people: Sequence[Person]
    places: Sequence[Mapping[int, int]]
    """For each evening, where each character's id is in `people`."""

    def names_of_renamed(self, places: Sequence[int]) -> list[str]:
        """So that a search finds them by any name."""
        renamed = [self.people[place] for place in places if self.people[place].former]
        return [name for person in renamed for name in (person.name, *person.former)]


def cast_of(ledgers: Sequence[Ledger]) -> Cast:
    latest = [{who: name for who, name in names.items() if who != GM} for _, names in latest_names(ledgers)]
    called: dict[str, list[str]] = {}
    players = set()
    for ledger, names in zip(ledgers, latest, strict=True):
        for name in names.values():
            called.setdefault(name, [])
        for number in range(1, ledger.last + 1):
            for fact in () if ledger.is_voided(number) else ledger.facts(number):
                if isinstance(fact, CharacterRenamed) and fact.old:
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

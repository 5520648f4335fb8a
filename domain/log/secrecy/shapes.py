"""The ids and shapes that must hold in facts that an audit cannot work out again.

Those are entry 1's, and those of a part that rests on a sheet which the copy lacks.
"""

from collections.abc import Collection, Iterator

from rollbook.domain.chance.faces import FACE_RANKS, Deck, DiceRolled, faces_of, rank
from rollbook.domain.chance.tally import Face, Term
from rollbook.domain.kernel.event import Event, OnSheet
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.entry import Facts
from rollbook.domain.table import events
from rollbook.domain.table.hidden import NameSealed, SheetHidden
from rollbook.domain.table.names import check_name, check_stat_name
from rollbook.domain.table.order import Turn
from rollbook.domain.table.people import people_named
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import GM


def check_shapes(cast: set[int], facts: Facts, last: int) -> None:
    """`cast` is everyone who has been added, and `last` the latest entry that the facts may refer to."""
    hidden = {fact.who for fact in facts if isinstance(fact, SheetHidden)}
    for fact in facts:
        known = cast if isinstance(fact, OnSheet | Turn | events.CharacterSeated) else {GM, *cast}
        if not known.issuperset(people_named(fact)):
            raise Refusal(tr("It names a character who has not been added."))
        _check_names(fact, hidden)
        if not (fact.is_well_formed and all(_fits(part, last) for part in _parts(fact))):
            raise Refusal(tr("Its {topic} event holds what no line could have given.", topic=fact.topic))


def _check_names(fact: Event, hidden: Collection[int]) -> None:
    match fact:
        case events.CharacterAdded(who, "") if who in hidden:
            pass
        case events.CharacterAdded() | events.CharacterRenamed() | NameSealed():
            check_name(fact.name)
        case events.SheetEntry():
            check_stat_name(fact.name, ())


def _parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, Value | tuple):
        inside = value if isinstance(value, tuple) else [getattr(value, name) for name in value.__struct_fields__]
        for each in inside:
            yield from _parts(each)


def _fits(part: object, last: int) -> bool:
    match part:
        case str():
            check_printable(part)
        case events.CharacterAdded(who):
            return who > GM
        case events.DamageMarked(_, amount) | events.DamageHealed(_, amount):
            return amount >= 0
        case Deck(jokers, faces):
            return jokers >= 0 and all(rank(card) in FACE_RANKS for card in faces)
        case Turn():
            return part.round > 0
        case Resolved():
            return 0 < part.roll <= last
        case Term():
            return 0 <= part.entry <= last
        case Face(die, value):
            return isinstance(value, str) if die == "card" else value in faces_of(die)
        case DiceRolled(dice=dice, faces=faces):
            is_summed = part.sum is not None and not faces
            return is_summed or (
                len(dice) == len(faces) and all(face in faces_of(die) for die, face in zip(dice, faces, strict=True))
            )
    return True

"""What a side adds to its faces."""

from collections.abc import Mapping, Sequence

from rollbook.domain.chance.faces import Source
from rollbook.domain.chance.tally import Face, Tally, Term, total_of
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import Edge, Extras, Side
from rollbook.domain.table.results import stat_terms
from rollbook.domain.table.state import Character


class ReadySide(Value):
    """A side before its faces are drawn."""

    roller: Character
    terms: tuple[Term, ...] = ()
    facts: tuple[Event, ...] = ()
    """What changes hands for those terms, such as a help point."""
    edge: Edge = ""
    """Advantage or disadvantage, in a game that has them."""

    @property
    def stat_names(self) -> str:
        return " ".join([term.label for term in self.terms if term.kind == "stat"])

    def plus(self, *terms: Term) -> "ReadySide":
        return replace(self, terms=(*self.terms, *terms))

    def with_edge(self, edge: Edge) -> "ReadySide":
        """Advantage and disadvantage cancel, and neither stacks."""
        return replace(self, edge=edge if self.edge in ("", edge) else "")

    def tally(self, source: Source | None, faces: tuple[Face, ...], *thrown: Term) -> Tally:
        """What the faces count for, then all that the side adds."""
        terms = thrown + self.terms
        return Tally(self.roller.id, source, faces, terms, total_of(terms))

    def no_total(self, source: Source | None, faces: tuple[Face, ...]) -> Tally:
        return Tally(self.roller.id, source, faces, self.terms, None)


def terms_of(roller: Character, side: Side, own: Mapping[str, str], usual: Sequence[str] = ()) -> tuple[Term, ...]:
    """The stats that a side names, or else the `usual` ones, then its typed modifiers. `own` are the game's stats."""
    stats = [term for key in side.stats or usual for term in stat_terms(roller, key, own)]
    return tuple(stats + modifier_terms(side))


def modifier_terms(side: Side | Extras) -> list[Term]:
    return [Term("modifier", modifier.value, modifier.label) for modifier in side.modifiers]

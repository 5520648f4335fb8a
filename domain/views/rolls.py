"""A roll's result, in the parts that are laid out."""

from collections.abc import Sequence
from typing import Literal

from rollbook.domain.chance.faces import JOKER
from rollbook.domain.chance.tally import Face, Tally
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.results import SEALED, SEALED_RULE, Names, Resolved, RollResolved
from rollbook.domain.table.state import GM, THE_GM
from rollbook.domain.views.grades import grade_of, result_words
from rollbook.domain.views.phrases import added_text, faces_text, label_text, name_word, target_text


class Remark(Value):
    """One thing said of a result, after its working."""

    code: Literal["critical", "fumble", "outcome"]
    text: str


class SideView(Value):
    tally: Tally
    who: str
    """As JSON names them."""
    name: str
    breaks_tie: bool
    faces: Sequence[Face]
    """In the order that the game shows them."""
    rolled: str
    added: str
    """What was added to the faces."""
    lacks_sheet: bool
    """Whether its total is missing, since a hidden sheet adds to it."""

    @property
    def working(self) -> str:
        if self.tally.stated is not None:
            return joined(f" {self.tally.sign} ", [joined(" ", [self.rolled, self.added]), str(self.tally.stated)])
        return joined(" ", [self.rolled, "+?"]) if self.lacks_sheet and self.rolled != "?" else self.rolled


class RollView(Value):
    result: Resolved
    roller: str
    """Empty for the GM, and for a roll of many sides."""
    label: str
    sides: tuple[SideView, ...]
    target: str
    remarks: tuple[Remark, ...]
    details: Value
    """The game's own fields in JSON."""

    @property
    def has_many_sides(self) -> bool:
        return len(self.sides) > 1 and not self.result.against

    @property
    def to_beat(self) -> list[Face]:
        return [face for face in self.result.side.faces if face.mark == "against"]

    @property
    def has_hidden_modifier(self) -> bool:
        return self.result.rule == SEALED

    @property
    def heading(self) -> str:
        return joined(" ", [self.roller, self.label]) or name_word(THE_GM.name)

    @property
    def verdict(self) -> str:
        return joined(", ", [remark.text for remark in self.remarks])

    @property
    def text(self) -> str:
        return self.heading + ": " + joined(", ", [self._working(), self.verdict])

    def _working(self) -> str:
        if self.has_many_sides:
            return joined(", ", [side.name + " " + side.working for side in self.sides])
        roll, other = self.sides[0].working, self.sides[-1]
        if self.result.against:
            return tr("{roll} vs {name}: {against}", roll=roll, name=other.name, against=other.working)
        if self.has_hidden_modifier:
            roll = tr("{roll} and a hidden modifier", roll=roll)
        return joined(" ", [roll, self.target])

    @property
    def score(self) -> str:
        """Its totals and its target, without the working."""
        if self.has_many_sides:
            return joined(", ", [side.name + " " + self._total(side) for side in self.sides])
        own, other = self._total(self.sides[0]), self.sides[-1]
        if self.result.against:
            return tr("{roll} against {name}'s {other}", roll=own, name=other.name, other=self._total(other))
        return own and joined(" ", [own, self.target])

    def _total(self, side: SideView) -> str:
        if side.tally.stated is not None:
            return str(side.tally.stated)
        if any(face.value == JOKER for face in side.faces):
            return tr("a Joker")
        if side.faces and (side.lacks_sheet or self.has_hidden_modifier):
            return tr("{roll} and a hidden modifier", roll=side.rolled)
        return "?" if len(self.sides) > 1 else ""


def roll_view(game: AnyGame, result: Resolved, names: Names, facts: Sequence[Event] = ()) -> RollView:
    """`facts` are those of its entry."""
    sides, seen = [], set()
    unsaid = result.label if isinstance(result, RollResolved) and result.kind == "damage" else ""
    for tally in result.tallies:
        who, shown = names[tally.who], _as_shown(tally)
        again = tally.who in seen and not result.against
        name = tr("{name} again for the tie", name=name_word(who)) if again else name_word(who)
        rolled, added = faces_text(game, shown, facts), added_text(game, tally, unsaid)
        lacks_sheet = result.rule == SEALED_RULE and tally.total is None
        if isinstance(result, RollResolved) and result.edges and result.edges[0].startswith("fail:"):
            rolled, lacks_sheet = tr("not rolled"), False
        sides.append(SideView(tally, who, name, again, game.wording.arrange(shown.faces), rolled, added, lacks_sheet))
        seen.add(tally.who)
    is_named = result.side.who != GM and (len(sides) == 1 or result.against)
    return RollView(
        result,
        roller=sides[0].name if is_named else "",
        label=label_text(game, result),
        sides=tuple(sides),
        target=target_text(result, names),
        remarks=_remarks(game, result, names),
        details=result.details(names),
    )


def _as_shown(tally: Tally) -> Tally:
    """Dice to beat are shown as the target, and tens dice as they are printed."""
    if not any(face.mark in ("against", "units") for face in tally.faces):
        return tally
    faces = [face for face in tally.faces if face.mark != "against"]
    if count := next((at for at, face in enumerate(faces) if face.mark == "units"), 0):
        faces[:count] = [Face(100, int(each.value) % 10 * 10, each.mark) for each in faces[:count]]
        faces[count] = Face(10, int(faces[count].value) % 10)
    return replace(tally, faces=tuple(faces), source=tally.source if faces else None)


def _remarks(game: AnyGame, result: Resolved, names: Names) -> tuple[Remark, ...]:
    found = []
    if result.critical and result.flags_matter and not grade_of(result):
        found.append(Remark("critical", tr("critical")))
    if result.fumble and result.flags_matter and not grade_of(result):
        found.append(Remark("fumble", tr("fumble")))
    outcome = result_words(result)
    own = result.result if isinstance(result, RollResolved) and result.table else game.wording.tell(result, names)
    if last := outcome + " (" + own + ")" if outcome and own else outcome or own:
        found.append(Remark("outcome", last))
    return tuple(found)

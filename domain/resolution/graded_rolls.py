"""A roll of dice that a game file grades, and that may be opposed, or be held against dice of its own."""

from collections.abc import Mapping, Sequence

from rollbook.domain.chance.faces import Die
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.chance.tens import MOST_TENS, TensDraw
from rollbook.domain.dice.expression import Sum, dice_in
from rollbook.domain.dice.roller import roll
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.grades import Grade
from rollbook.domain.resolution.grading import Grading, Reading, reads_dice
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.resolution.pipeline import NewDraw, Throw
from rollbook.domain.resolution.rolls import DiceRoll
from rollbook.domain.resolution.targets import Target
from rollbook.domain.table.results import CRITICAL, FUMBLE, RollResolved

NO_GRADING = Grading()


class GradedThrow(Throw):
    firsts: Sequence[Sequence[int]]
    """The faces of each of its terms."""
    against: tuple[int, ...]


class GradedRoll(DiceRoll, kw_only=True):
    check: str = ""
    grading: Grading = NO_GRADING
    sheet: Mapping[str, int] = {}
    """What its conditions read of the roller."""
    own_terms: int = 0
    """How many of its terms of dice are the check's own. Conditions do not read those that were added."""
    tens: int | None = None
    """Its bonus dice less its penalty dice, where a d100 takes them."""
    to_beat: str = ""
    most: int | None = None
    other: "GradedRoll | None" = None
    """The roll that opposes it. If that has a target of its own, the better grade wins, and else the higher total."""

    @property
    def is_plain(self) -> bool:
        has_own_dice = self.more_tens or self.to_beat or self.other or self.most is not None
        return self.grading == NO_GRADING and not has_own_dice

    @property
    def more_tens(self) -> int:
        """An edge is one more."""
        if self.tens is None:
            return 0
        return max(-MOST_TENS, min(MOST_TENS, self.tens + {"adv": 1, "dis": -1, "": 0}[self.side.edge]))

    @property
    def higher_tens(self) -> int:
        """Negative where the lowest counts."""
        return -self.more_tens if self.target and self.target.under else self.more_tens

    def takes_edges(self) -> bool:
        return self.tens is not None or super().takes_edges()

    def dice(self, side: ReadySide) -> Sum:
        return super().dice(side if self.tens is None else replace(side, edge=""))

    def throw(self, side: ReadySide, new_draw: NewDraw) -> Throw:
        if self.other and side is self.against:
            return self.other.throw(self.other.side, new_draw)
        expression, firsts = self.dice(side), list[Sequence[int]]()
        if self.is_plain or not (self.to_beat or dice_in(expression)):
            return super().throw(side, new_draw)
        draw = new_draw()
        source = TensDraw(draw, self.higher_tens) if self.more_tens else draw
        needs_faces = reads_dice(self.grading) or bool(self.more_tens or self.to_beat)
        rolled = roll(expression, source, self.stats, alone=self.takes_a_sum and not needs_faces, firsts=firsts)
        faces = (*source.faces, *rolled.faces[1:]) if isinstance(source, TensDraw) else rolled.faces
        against = [Face(die, draw.die(die, tr("d{die} to beat", die=die)), "against") for die in self.dice_to_beat]
        tally = self.tallied(side, replace(rolled, source=draw.source, faces=(*faces, *against)))
        if self.most is not None and (over := (tally.total or 0) - self.most) > 0:
            tally = replace(tally, terms=(*tally.terms, Term("most", -over)), total=self.most)
        return GradedThrow((draw.rolled(),), tally, firsts, tuple(int(face.value) for face in against))

    @property
    def dice_to_beat(self) -> list[Die]:
        terms = dice_in(dice_for(self.table, self.to_beat)) if self.to_beat else ()
        return [each.die for each in terms for _ in range(each.count)]

    def reading(self, total: int, firsts: Sequence[Sequence[int]], against: tuple[int, ...]) -> Reading:
        own, natural = firsts[: self.own_terms], None
        if own:
            selection = dice_in(self.dice(self.side))[0].selection
            natural = own[0][min(selection.counting(own[0]), default=0) if selection else 0]
        dice = tuple(face for term in own for face in term)
        return Reading(total, self.target, self.sheet, dice, natural, against)

    def verdict(self, own: Reading, theirs: Reading | None) -> tuple[Reading, Grade, Grade | None]:
        """The reading that decides it, its grade, and the other side's if that has one."""
        if theirs is None or self.other is None:
            return own, self.grading.grade(own), None
        if own.target and theirs.target:
            other, lead = self.other.grading.grade(theirs), own.target.number - theirs.target.number
            return own, self.grading.better(self.grading.grade(own), other, lead if own.target.under else -lead), other
        own = replace(own, target=Target(theirs.total), sheet={**own.sheet, "opposed": 1})
        return own, self.grading.grade(own), None

    def grade(self, throw: Throw, against: Tally | None) -> RollResolved:
        return self._graded(throw, None)

    def contest(self, throw: Throw, against: Throw) -> RollResolved:
        return replace(self._graded(throw, against), against=against.tally)

    def _read(self, throw: Throw) -> Reading:
        firsts, against = (throw.firsts, throw.against) if isinstance(throw, GradedThrow) else ((), ())
        return self.reading(throw.tally.total or 0, firsts, against)

    def _graded(self, throw: Throw, against: Throw | None) -> RollResolved:
        result = super().grade(throw, None)
        if self.check or self.tens is not None:
            result = replace(
                result, check=self.check, tens=self.more_tens, edge=result.edge if self.tens is None else ""
            )
        if self.is_plain or throw.tally.total is None:
            return result
        theirs = self.other._read(against) if self.other and against else None
        reading, grade, other = self.verdict(self._read(throw), theirs)
        if grade.name:
            result = replace(result, critical=grade.name == CRITICAL, fumble=grade.name == FUMBLE, grade=grade.name)
        if grade.name or theirs:
            result = replace(
                result, outcome=grade.outcome, rule=grade.rule, their_grade=other.name if other and grade.name else ""
            )
        return replace(result, flags=self.grading.flagged(reading))

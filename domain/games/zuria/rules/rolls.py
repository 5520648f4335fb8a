"""What every roll adds and throws, and checks [3.1, 3.2]."""

from collections.abc import Sequence

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import FATE, Die, faces_of
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Check, Effort
from rollbook.domain.games.zuria.events import CheckResolved, LanguageUsed
from rollbook.domain.games.zuria.lists import STATS
from rollbook.domain.games.zuria.rules.help import Use, language_limit, points_played
from rollbook.domain.games.zuria.rules.validity import check_sides_of_check
from rollbook.domain.games.zuria.rules.wounds import (
    can_roll,
    condition_name,
    penalties,
)
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.resolution.conditions import under_conditions
from rollbook.domain.resolution.grades import judge
from rollbook.domain.resolution.modifiers import ReadySide, modifier_terms, terms_of
from rollbook.domain.resolution.pipeline import Attempt, NewDraw, R, Throw
from rollbook.domain.resolution.targets import plain_target
from rollbook.domain.table.hidden import is_wholly_hidden
from rollbook.domain.table.state import GM

FOUR_DICE: tuple[Die, ...] = (FATE,) * 4
_SHOWN = {face: Face(FATE, face) for face in faces_of(FATE)}
ONLY_OWN_LANGUAGE_SINCE = 2
"""The rules version from which waiting language is not spent on a defence or on initiative."""


def ready(
    table: ZuriaTable,
    effort: Effort,
    usual: Sequence[str] = (),
    *,
    use: Use = "roll",
    secret: bool = False,
    acting: bool = False,
) -> ReadySide:
    """A side's attributes and modifiers [4]. Waiting language goes to whoever is `acting`, in a check or attack."""
    character = table.present(effort.side.who)
    sheet = table.game.sheet(character.id)
    if not can_roll(table, character.id):
        raise Refusal(
            tr(
                "{name} is {condition} and cannot roll. "
                "An attack on them needs a difficulty for the unaware. Give it as unaware=N.",
                name=character.name,
                condition=condition_name(sheet),
            )
        )
    if is_wholly_hidden(table, character):
        character.number("agility")  # A look at the sheet, since even that it has no penalty is its secret.
    points, facts = points_played(table, effort, use)
    if secret and facts:
        raise Refusal(tr("Help points are public, so a secret roll cannot spend or earn one. Use a plain modifier."))
    if sheet.language and not secret and (acting or table.rules_version < ONLY_OWN_LANGUAGE_SINCE):
        points += sheet.language
        facts.append(LanguageUsed(character.id))
    if points:
        points += language_limit(table, points)
    terms = modifier_terms(effort.side) if character.id == GM else terms_of(character, effort.side, STATS, usual)
    return ReadySide(character, (*terms, *points, *penalties(table, character.id)), tuple(facts))


def fate_dice(side: ReadySide, draw: Draw, wanted: str) -> Throw:
    """Four Fate dice, summed."""
    dice, faces = draw.sum_only(FOUR_DICE), []
    if dice is None:
        faces = [draw.die(die, wanted) for die in FOUR_DICE]
        dice = sum(faces)
    shown = tuple(map(_SHOWN.__getitem__, faces))
    return Throw((draw.rolled(),), side.tally(draw.source, shown, Term("faces", dice, labels.DICE)))


class Contest(Attempt[ZuriaState, Throw, R], kw_only=True):
    def throw(self, side: ReadySide, new_draw: NewDraw) -> Throw:
        return fate_dice(side, new_draw(), tr("four Fate dice"))


class FateCheck(Contest[CheckResolved], kw_only=True):
    def grade(self, throw: Throw, against: Tally | None) -> CheckResolved:
        return self.result(CheckResolved, judge(throw.tally, against or self.target), throw.tally, against)


def check_two_sides(table: ZuriaTable, first: Effort, second: Effort | None) -> None:
    if second and second.side.who == first.side.who != GM:
        raise Refusal(
            tr("{name} is on both sides. Name someone else after vs.", name=table.character(first.side.who).name)
        )


def attempt_check(table: ZuriaTable, command: Check) -> FateCheck:
    check_sides_of_check(command)
    check_two_sides(table, command.effort, command.against)
    side = under_conditions(ready(table, command.effort, secret=command.secret, acting=True), "check")
    against = (
        under_conditions(ready(table, command.against, secret=command.secret), "check") if command.against else None
    )
    target = plain_target(command.target)
    return FateCheck(table=table, label=side.stat_names, side=side, against=against, target=target)

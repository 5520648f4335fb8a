"""What can be asked of a Jaun Zuria table."""

from typing import Literal

from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.table.commands import Command, Modifier, Side
from rollbook.domain.value import Value

Piece = Literal["partial", "torso", "full", "none"]


class Answers(Value):
    right: int
    asked: int


class Defence(Value):
    guard: bool = False
    covered: bool = False
    direct: bool = False


class Effort(Value):
    """A side, with the words that only this game has."""

    side: Side
    help: Modifier | None = None
    hinder: Modifier | None = None
    language: Answers | None = None
    weapon: str | int | None = None
    defence: Defence | None = None


class Check(Command, tag="zuria.check"):
    effort: Effort
    against: Effort | None = None
    target: int | None = None
    secret: bool = False


class Attack(Command, tag="zuria.attack"):
    attacker: Effort
    defender: Effort
    ranged: bool = False
    unaware: int | None = None


class Initiative(Command, tag="zuria.initiative"):
    efforts: tuple[Effort, ...]
    join: bool = False


class EndOrder(Command, tag="zuria.initiative.end"):
    pass


class NextTurn(Command, tag="zuria.next"):
    pass


class Hurt(Command, tag="zuria.damage"):
    who: tuple[int, ...]
    amount: int
    defence: Defence | None = None


class Revive(Command, tag="zuria.revive"):
    who: int


class Wake(Command, tag="zuria.wake"):
    who: int


class AskLanguage(Command, tag="zuria.language"):
    who: int
    answers: Answers


class EquipWeapon(Command, tag="zuria.equip.weapon"):
    who: tuple[int, ...]
    weapon: Weapon


class EquipArmour(Command, tag="zuria.equip.armour"):
    who: tuple[int, ...]
    piece: Piece
    value: int | None = None


COMMANDS = (
    Check,
    Attack,
    Initiative,
    EndOrder,
    NextTurn,
    Hurt,
    Revive,
    Wake,
    AskLanguage,
    EquipWeapon,
    EquipArmour,
)

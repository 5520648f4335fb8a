"""What can be asked of an Athkri table."""

from typing import Literal

from rollbook.domain.table.commands import Command, NewerCommand, Side

Keep = Literal["high", "low"]
JokerUse = Literal["face", "succeed", "fail"]


class Check(Command, tag="athkri.check"):
    side: Side
    target: int | None = None
    keep: Keep | None = None
    secret: bool = False


class PlayChip(Command, tag="athkri.chip"):
    payer: int
    check: int
    keep: Keep | None = None


class SpendJoker(Command, tag="athkri.joker"):
    who: int
    use: JokerUse
    check: int | None = None


class DrawDamage(Command, tag="athkri.damage"):
    who: tuple[int, ...]
    cards: int
    bonus: int = 0


class DrawDamageBy(NewerCommand, tag="athkri.damage.by"):
    """Damage that someone deals, which may use their stats and saved rolls."""

    who: tuple[int, ...]
    expression: str
    by: int


COMMANDS = (Check, PlayChip, SpendJoker, DrawDamage, DrawDamageBy)

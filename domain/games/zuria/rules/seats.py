"""What a player's seat may do: spend its own points, but never mark its own language."""

from rollbook.domain.games.zuria.commands import Attack, Check, Defence, Effort, Initiative
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Command, Side

UNCALLED_EARNS_NOTHING_SINCE = 3


def player_of(table: ZuriaTable, command: Command) -> int | None:
    """A player may set themselves against one of the GM's characters, but only a call rolls another player's dice."""
    if isinstance(command, Attack):
        return command.attacker.side.who if _is_plain(table, command) else None
    if not isinstance(command, Check) or command.effort.language or command != uncalled(table, command):
        return None
    if (other := command.against) and (other != Effort(other.side) or table.character(other.side.who).is_player):
        return None
    return command.effort.side.who


def _is_plain(table: ZuriaTable, attack: Attack) -> bool:
    """The margin is damage, so a seat adds only its own points, and fights with what it holds."""
    own, other = attack.attacker, attack.defender
    held = (None, "fist", *(fold(each.name) for each in table.game.sheet(own.side.who).weapons))
    plain = Attack(
        Effort(Side(own.side.who), own.help, own.hinder, weapon=own.weapon), Effort(Side(other.side.who)), attack.ranged
    )
    return attack == uncalled(table, plain) and own.weapon in held


def uncalled(table: ZuriaTable, command: Command) -> Command:
    """A hindrance earns a point only on a roll that the GM called, or a seat could tap for as many as it liked."""
    if isinstance(command, Check) and command.effort.hinder and table.rules_version >= UNCALLED_EARNS_NOTHING_SINCE:
        return replace(command, effort=replace(command.effort, uncalled=True))
    if isinstance(command, Attack) and command.attacker.hinder:
        return replace(command, attacker=replace(command.attacker, uncalled=True))
    return command


def adds_own(asked: Command, answer: Command, who: int, from_seat: bool) -> bool:
    def as_asked(was: Effort, now: Effort) -> Effort:
        """An effort less what was added to it by right."""
        if now.side.who != who:
            return now
        defence = now.defence
        if defence == replace(was.defence or Defence(), guard=True):
            defence = was.defence
        return replace(
            now,
            help=was.help and now.help,
            hinder=was.hinder and now.hinder,
            language=now.language if from_seat else was.language and now.language,
            defence=defence,
        )

    match asked, answer:
        case Check() as was, Check() as now:
            against = as_asked(was.against, now.against) if was.against and now.against else now.against
            return was == replace(now, effort=as_asked(was.effort, now.effort), against=against)
        case Attack() as was, Attack() as now:
            attacker, defender = as_asked(was.attacker, now.attacker), as_asked(was.defender, now.defender)
            return was == replace(now, attacker=attacker, defender=defender)
        case Initiative() as was, Initiative() as now if len(was.efforts) == len(now.efforts):
            return was == replace(now, efforts=tuple(map(as_asked, was.efforts, now.efforts)))
    return False

"""What makes an Athkri command well formed, whatever lies on the table."""

from rollbook.domain.games.athkri.commands import Check, DrawDamage, DrawDamageBy, SpendJoker
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.commands import Command
from rollbook.domain.table.state import GM
from rollbook.domain.table.validity import check_numbers, check_side, check_targets


def check_command(command: Command) -> None:
    match command:
        case Check(side, target):
            check_side(side)
            check_numbers(target)
            if side.who == GM and side.stats:
                raise Refusal(
                    tr(
                        "gm has no sheet, so no {stat}. Give a modifier instead, such as gm +2.",
                        stat=short(side.stats[0]),
                    )
                )
        case DrawDamage(targets, _, bonus):
            check_targets(targets)
            check_numbers(bonus)
        case DrawDamageBy(targets, expression):
            check_targets(targets)
            check_printable(expression)
        case SpendJoker(_, "face", int()):
            raise Refusal(tr("A Joker that is spent on a face card is not played on a check."))
        case SpendJoker(_, "succeed" | "fail", None):
            raise Refusal(tr("A Joker that settles a check must say which check."))

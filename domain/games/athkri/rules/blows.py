"""What a damage line comes to: a card for each d6, and what is added to them."""

from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.expression import Dice, Number, StatName
from rollbook.domain.features.health.rules import check_sheet_named
from rollbook.domain.games.athkri.commands import DrawDamage, DrawDamageBy
from rollbook.domain.games.athkri.state import STATS, AthkriTable
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.resolution.stat_words import stats_of
from rollbook.domain.table.sheet import saved_roll
from rollbook.domain.table.state import THE_GM, Character

MOST_SAVED_ROLLS = 50


class DamageDice(Value):
    by: Character
    text: str
    cards: int
    added: tuple[Term, ...]


def damage_dice(table: AthkriTable, command: DrawDamage | DrawDamageBy) -> DamageDice:
    if isinstance(command, DrawDamageBy):
        return dice_in_text(table, command.expression, table.present(command.by))
    text = f"{command.cards}d6{command.bonus:+}".removesuffix("+0")
    return DamageDice(THE_GM, text, command.cards, (Term("modifier", command.bonus),) if command.bonus else ())


def dice_in_text(table: AthkriTable, text: str, by: Character) -> DamageDice:
    check_sheet_named(text, by.id)
    cards, opened = 0, 0
    added: list[Term] = []
    waiting = [(each.sign, each) for each in expression_of(text, table.rules_version).summands]
    while waiting:
        sign, summand = waiting.pop(0)
        match summand.factors:
            case [(_, Dice(int(count), 6) as dice)] if dice.is_plain and sign == 1:
                cards += count
            case [(_, Number(int(number)))]:
                added.append(Term("modifier", sign * number))
            case [(_, StatName(name))] if saved := saved_roll(by, name):
                if (opened := opened + 1) > MOST_SAVED_ROLLS:
                    raise Refusal(tr("That uses too many saved rolls. Write its dice out, as in 2d6+1."))
                inner = expression_of(saved.expression, table.rules_version)
                waiting[:0] = [(sign * each.sign, each) for each in inner.summands]
            case [(_, StatName(name))]:
                term = stats_of(by, STATS)(name)
                added.append(replace(term, value=sign * term.value))
            case _:
                typed = summand.text if opened else text
                raise Refusal(
                    tr("Damage is a number, or d6 with a flat bonus such as 2d6+1, not {typed}.", typed=short(typed))
                )
    return DamageDice(by, text, cards, tuple(added))

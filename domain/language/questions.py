"""The odds of a line, from the table as it stands."""

from rollbook.domain.dice.parser import parse
from rollbook.domain.language.cells import Loader
from rollbook.domain.language.line import Line
from rollbook.domain.language.statements import read
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.odds.expressions import expression_odds
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.rolls import stats_of


def odds_of(ledger: Ledger, line: Line, load: Loader, patience: Patience) -> Odds:
    said, game, table = read(ledger, line, load), ledger.game, ledger.table
    if said.faces:
        raise Refusal("Odds are for faces not yet rolled. Leave out the = part.")
    if isinstance(roll := said.command, Roll):
        stats = stats_of(table.present(roll.who), game.language.stats)
        return expression_odds(parse(roll.expression), roll.target, stats, patience)
    odds = game.rules.odds(table, said.command, patience)
    if odds is None:
        raise Refusal("Odds are for a check, an attack or a roll, as in: odds roll 2d6 vs 8")
    return odds

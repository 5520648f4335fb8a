"""The odds of a line, from the table as it stands."""

from rollbook.domain.commands import Roll
from rollbook.domain.dice.odds import expression_odds
from rollbook.domain.dice.parser import parse
from rollbook.domain.dice.rules import stats_of
from rollbook.domain.line import Line
from rollbook.domain.odds import Odds, Patience
from rollbook.domain.reader import Loader
from rollbook.domain.record.grammar import read
from rollbook.domain.record.ledger import Ledger
from rollbook.domain.refusal import Refusal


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

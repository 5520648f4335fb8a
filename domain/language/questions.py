"""Reading `odds` and `whatif`, which take a line of play and write nothing."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.house_rules import read_rules
from rollbook.domain.language.several import Several, check_single, read_or_spread
from rollbook.domain.language.statements import read, read_restatement
from rollbook.domain.log.corrections.deciding import check_secrecy
from rollbook.domain.log.corrections.revision import Revision
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Loader, Warn
from rollbook.domain.syntax.line import Line, split
from rollbook.domain.syntax.reader import entry_number
from rollbook.domain.syntax.usage import QUESTIONS
from rollbook.domain.syntax.words import Words
from rollbook.domain.table.commands import Command


def odds_line(games: Registry, line: Line) -> Line:
    """The line that `odds` asks about. A bare expression is a roll."""
    if not line.words:
        Words(line, QUESTIONS["odds"]).misuse(tr("odds needs a line"))
    first = line.words[0].text
    if len(line.words) == 1 and " " in first:
        return odds_line(games, split(f"odds {first}"))
    if fold(first) in games.usages:
        return replace(line, verb=fold(first), words=line.words[1:])
    return replace(line, verb="roll")


def read_odds(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn) -> dict[str, Command]:
    """The command of each that the line names, by name. A single line's has no name."""
    found = read_or_spread(games, ledger, odds_line(games, line), load, warn)
    if isinstance(found, Several):
        each = {part.name: read(games, ledger, part.line, load, warn) for part in found.parts}
        if len(each) < len(found.parts) and found.parts[0].line.verb == "act":
            raise Refusal(tr("Odds are for one action at a time. Leave out --times."))
    else:
        each = {"": found}
    if any(said.repeat or said.proposal for said in each.values()):
        raise Refusal(tr("Odds are for a whole roll. Give its line."))
    if any(said.faces for said in each.values()):
        raise Refusal(tr("Odds are for faces not yet rolled. Leave out the = part."))
    return {name: said.command for name, said in each.items()}


def read_whatif(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Revision:
    words = Words(line, QUESTIONS["whatif"])
    words.flag("--rejudge")
    rules = words.options("--rule")
    if not rules and line.restated is None:
        words.misuse(tr("whatif needs an entry and its line, or a rule"))
    if line.restated:
        number = entry_number(words.take(tr("an entry number")))
        check_single(ledger, line.restated, load)
        amend = read_restatement(games, ledger, number, line.restated, load, warn)
        check_secrecy(ledger, amend)
        if amend.draw:
            raise Refusal(tr("whatif draws nothing, or it would show faces that are still to come. Leave out --draw."))
        revision = Revision(amend=amend)
    else:
        revision = Revision(rules=read_rules(ledger.game, rules))
    words.finish()
    return revision

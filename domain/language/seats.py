"""A line from a seat, which may leave out its own name."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.faces import respell_faces
from rollbook.domain.language.several import Several, read_or_spread
from rollbook.domain.language.statements import read, read_again, read_answer
from rollbook.domain.log.commands import Dispute
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.permissions import check_length, check_still_a_player, check_verb
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Warn, no_files
from rollbook.domain.syntax.line import Line, quote, split
from rollbook.domain.syntax.reader import PARTY
from rollbook.domain.syntax.usage import REPEATS
from rollbook.domain.table.state import THE_GM


def read_for_seat(games: Registry, ledger: Ledger, who: int, text: str, warn: Warn) -> Statement:
    check_still_a_player(ledger, who)
    check_length(text)
    line = split(text)
    check_verb(ledger, line.verb)
    if line.secret:
        raise Refusal(tr("Only the GM rolls in secret. Leave out --secret."))
    if line.verb == "answer":
        said = read_answer(games, ledger, line, no_files, warn, who)
    elif line.verb in REPEATS:
        said = read_again(games, ledger, line, warn, who)
    elif line.verb == "dispute":
        said = read(games, ledger, line, no_files, warn)
        if isinstance(said.command, Dispute) and said.command.by is None:
            said = replace(said, command=replace(said.command, by=who))
    else:
        found = read_or_spread(games, ledger, with_own_name(ledger, line, who), no_files, warn)
        if isinstance(found, Several):
            raise Refusal(tr("A seat rolls once at a time, and for its own character."))
        said = replace(found, command=ledger.game.rules.uncalled(ledger.table, found.command))
    return replace(respell_faces(ledger, said, warn), actor=who)


def with_own_name(ledger: Ledger, line: Line, who: int) -> Line:
    """The line with the seat's name after its verb, unless it starts with somebody's."""
    table = ledger.table
    names = {PARTY, THE_GM.name, *(fold(each.name) for each in table.cast.values())}
    own = table.sheet(who)
    first = fold(line.words[0].text) if line.words else ""
    is_own_word = first != fold(own.name) and (first in own.stats or first in own.rolls)
    if first in names and not is_own_word and (len(line.words) > 1 or line.verb != "cut"):
        return line
    verb, *rest = line.text.split(None, 1)
    return split(" ".join([verb, quote(own.name), *rest]))

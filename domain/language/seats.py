"""A line from a seat."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.faces import respell_faces
from rollbook.domain.language.own_name import with_own_name
from rollbook.domain.language.proposals import read_proposal
from rollbook.domain.language.several import Several, read_or_spread
from rollbook.domain.language.statements import read, read_again, read_answer
from rollbook.domain.log.commands import Dispute
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.permissions import check_length, check_still_a_player, check_verb
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Warn, no_files
from rollbook.domain.syntax.line import split
from rollbook.domain.syntax.usage import REPEATS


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
    elif line.verb == "propose":
        said = read_proposal(games, ledger, line, who)
    elif line.verb == "next":
        said = read(games, ledger, line, no_files, warn)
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

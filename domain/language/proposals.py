"""Reading `propose`."""

import re
from contextlib import suppress

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.language.calls import without_reason
from rollbook.domain.language.own_name import with_own_name
from rollbook.domain.language.several import Several, read_or_spread
from rollbook.domain.language.statements import usage_of
from rollbook.domain.log.commands import Propose
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.joint import rehearse
from rollbook.domain.log.versions import OWN_TURNS_SINCE
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import no_files
from rollbook.domain.syntax.line import FREE_TEXT, Line, split
from rollbook.domain.syntax.usage import OF_THE_LOG, SHARED
from rollbook.domain.syntax.words import Words, is_option
from rollbook.domain.table.rules import check_newer_rules


def read_proposal(games: Registry, ledger: Ledger, line: Line, who: int) -> Statement:
    """What the players' copy can tell is impossible is refused now, so that the GM is not asked."""
    check_newer_rules(ledger.table, OWN_TURNS_SINCE)
    if not line.words:
        Words(line, SHARED["propose"]).misuse(tr("propose needs a line"))
    inner = split(line.text[line.words[0].start :], restated=True)
    usage = usage_of(games, ledger.game, inner.verb)
    has_more = any(is_option(word) or (word.text[:1] == "=" and not word.quoted) for word in inner.words)
    if inner.verb in OF_THE_LOG or inner.verb in FREE_TEXT or inner.secret or has_more:
        raise Refusal(tr("Propose one line of play, with no faces or options. Any dice are rolled once the GM agrees."))
    if re.match(r"\S+ [\[(]?(?:WHO|SIDE)", usage.shape):
        inner = with_own_name(ledger, inner, who)
    with suppress(OutOfSight):
        said = read_or_spread(games, ledger, inner, no_files, lambda doubt: None)
        if isinstance(said, Several):
            raise Refusal(tr("A seat rolls once at a time, and for its own character."))
        rehearse(ledger, said)
    return Statement(Propose(without_reason(inner)), line.text, why=line.why)

"""Given entries, when a typed statement, then facts. No parser and no database."""

import pytest

from rollbook.domain.chance.generated import seeds_from
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Start, TakeSeat
from rollbook.domain.log.decide import decide_entry, try_entry
from rollbook.domain.log.entry import Request, Secret, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.joint import plan_of
from rollbook.domain.log.start import NewSession, first_entry
from rollbook.domain.table.house_rules import default_rules
from support.rules import ANA

SEEDS = seeds_from("log")
SALT = "0" * 32


def start_for(game):
    return Start("crypt", game.name, game.rules.version, default_rules(game.rules), SEEDS.commitments)


def said(command, faces="", **fields):
    """A statement. `faces` has a `/` between sides."""
    typed = tuple(tuple(side.split()) for side in faces.split("/")) if faces else ()
    return Statement(command, faces=typed, **fields)


def taking(who, actor=None):
    """The request for a seat, with a secret that goes by whose it is."""
    return Statement(TakeSeat(who, f"{who:064}", SALT), actor=actor or who, request=Request("taking-a-seat"))


def from_ana(command, faces="", **fields):
    return said(command, faces, **{"actor": ANA, "request": Request("a-request")} | fields)


def with_bits(log, statement):
    """Ana's line as her device sends it once it has been tried."""
    plan, seat = (
        plan_of(log.ledger, statement, try_entry(log.ledger, statement).facts, None),
        log.ledger.seats.taken[ANA],
    )
    last = receipt_of(log.ledger.entries[-1])
    return replace(statement, request=Request(f"request-{log.ledger.last}", "", last, "ab" * 32, seat.commitment, plan))


def secret_of(carrier):
    """Stands for what storage puts in each seal of an entry."""
    return Secret(f"salt {carrier}", f"contents {carrier}")


class Log:
    """The GM's ledger. Entry 1 starts it, and each command or statement given is the next entry."""

    def __init__(self, system, *given):
        game = shipped_games()[system]
        self.ledger = Ledger(game, first_entry(game.rules, NewSession(), start_for(game), ()))
        for each in given:
            self.when(each)

    def decide(self, what):
        return decide_entry(self.ledger, what if isinstance(what, Statement) else Statement(what), SEEDS).entry

    def when(self, what):
        """The facts that come of a command or statement, whose entry is then absorbed."""
        self.ledger.absorb(entry := _sealed(self.decide(what)))
        return list(entry.facts)

    def refuses(self, what, *, saying):
        with pytest.raises(Refusal) as refusal:
            self.decide(what)
        assert saying and saying in str(refusal.value)

    @property
    def restated(self):
        """The facts that the latest entry put in place of earlier entries'."""
        return {part.entry: list(part.facts) for part in self.ledger.entries[-1].restated}


def _sealed(entry):
    def filled(part):
        if not part.seal:
            return part
        written = tuple(replace(each, secret=secret) for each in part.seal.written)
        return replace(part, seal=replace(part.seal, secret=secret, written=written))

    secret = secret_of(entry.number)

    return replace(filled(entry), restated=tuple(map(filled, entry.restated)))

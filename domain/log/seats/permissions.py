"""What a seat may do. The GM may do everything but act in a seat's name."""

from typing import cast

from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Cut, Dispute, Propose, SealedLine, TakeSeat
from rollbook.domain.log.entry import Request, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.playing import unseen_in
from rollbook.domain.log.receipts import place_of
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.table.commands import Command
from rollbook.domain.table.effects import turned_off
from rollbook.domain.table.owed import Settle
from rollbook.domain.table.rules import check_newer_rules, needs_the_gm
from rollbook.domain.table.state import GM

LONGEST_REQUEST = 300
_ROLLING = ("roll", "check", "act", "attack")
_ID = lazy_pattern("[0-9A-Za-z_-]{8,64}")


def check_actor(ledger: Ledger, said: Statement) -> None:
    command, request = said.command, said.request
    if said.actor == GM:
        if request or isinstance(command, TakeSeat | Propose):
            raise Refusal(tr("Only a player's own device takes a seat, or sends a request from one."))
        return
    check_newer_rules(ledger.table)
    if request is None:
        raise Refusal(tr("What a seat does comes with the request that it sent."))
    check_request(request)
    if said.secret or said.rejudge or said.draw or said.after is not None or said.batch is not None or said.proposal:
        raise Refusal(tr("A seat plays one open line at a time, and corrects nothing. Ask the GM."))
    if request.receipt and not place_of(ledger.entries, request.receipt):
        raise Refusal(tr("The last receipt that you saw is not in this log."), code="diverged")
    if isinstance(command, TakeSeat):
        if command.who != said.actor:
            raise Refusal(tr("A seat is taken by its own player."))
        return
    seat = ledger.seats.taken.get(said.actor)
    if seat is None:
        raise unseated()
    check_still_a_player(ledger, said.actor)
    if ledger.seats.entry_for(seat.holder, request.id):
        raise Refusal(tr("Another request was recorded with that id. Give each its own."))
    if said.call is None and not said.repeat:
        _check_uncalled(ledger, said)


def check_still_a_player(ledger: Ledger, who: int) -> None:
    """A correction may have taken a seat's character away, or made it the GM's."""
    if who not in ledger.table.cast or ledger.table.cast[who].npc:
        raise unseated()
    ledger.table.sheet(who)


def check_request(request: Request) -> None:
    if not _ID.fullmatch(request.id):
        raise Refusal(tr("A request needs an id of 8 to 64 letters, digits, - or _."))
    check_length(request.line)


def check_length(line: str) -> None:
    if len(line) > LONGEST_REQUEST:
        raise Refusal(tr("A line from a seat holds at most {limit} characters.", limit=LONGEST_REQUEST))
    check_printable(line)


def seats_usages(game: AnyGame) -> dict[str, Usage]:
    return {verb: usage for verb, usage in game.usages.items() if usage.for_seats}


def check_verb(ledger: Ledger, verb: str) -> None:
    if not ((usage := ledger.game.usage(verb)) and usage.for_seats):
        allowed = seats_usages(ledger.game)
        raise Refusal(tr("A seat cannot use {verb}. It can use {verbs}.", verb=short(verb), verbs=listed(allowed)))


def check_turn(ledger: Ledger, who: int, verb: str) -> None:
    """All that it goes by is in the players' copy too."""
    table = ledger.table
    check_newer_rules(table, versions.OWN_TURNS_SINCE)
    if not ledger.game.rules.has_turn(table, who):
        raise Refusal(
            tr("It is not your turn.")
            if verb == "next"
            else tr("It is not your turn. To ask the GM, put propose before the line."),
            code="changed",
        )
    if any(each.who == who for each in table.owed):
        raise Refusal(tr("A roll of yours is waiting. Answer that first."))
    if verb != "next" and (table.cast[who].down or turned_off(table.cast[who], "turn")):
        raise needs_the_gm()
    if verb in _ROLLING and table.rules.get("phones") == "calls":
        raise Refusal(tr("At this table you roll only when the GM calls for it."))


def may_rest_on_hidden_sheets(ledger: Ledger, said: Statement) -> bool:
    on_turn = ledger.game.usages[said.command.verb].on_turn
    return bool(said.call or said.repeat or on_turn or said.command.verb == "answer")


def unseated() -> Refusal:
    return Refusal(tr("You have no seat at this table. Choose a character to take one."), code="unseated")


def only_when_called() -> Refusal:
    return Refusal(tr("That rests on a hidden sheet, so the GM must call for it."))


def _check_uncalled(ledger: Ledger, said: Statement) -> None:
    command, table = said.command, ledger.table
    check_verb(ledger, command.verb)
    if on_turn := ledger.game.usages[command.verb].on_turn:
        check_turn(ledger, said.actor, command.verb)
    if command.verb == "next" or isinstance(command, Propose):
        return
    if isinstance(command, SealedLine):
        if on_turn:
            return
        if command.verb == "answer" and any(each.who == said.actor and each.by for each in table.owed):
            return
        raise only_when_called()
    if isinstance(command, Settle) and command.skip:
        raise Refusal(tr("Only the GM can skip a roll."))
    if command.hides:
        raise Refusal(tr("Only the GM gives a hidden modifier. Leave out hidden=."))
    if on_turn and (_player_of(ledger, command) != said.actor or unseen_in(table, command)):
        raise needs_the_gm()
    if _player_of(ledger, command) != said.actor:
        raise Refusal(
            tr(
                "This seat plays only what is {name}'s to decide. For more, ask the GM.",
                name=table.cast[said.actor].name,
            )
        )
    if command.verb in _ROLLING and table.rules.get("phones") == "calls":
        raise Refusal(tr("At this table you roll only when the GM calls for it."))
    for feature in ledger.game.rules.features.in_use:
        feature.check_seat(ledger.game.rules, table, command)
    if said.on is not None and said.on not in ledger.game.rules.open_rolls(table.game):
        raise Refusal(tr("Play has gone on since entry {entry}. Ask the GM to play it for you.", entry=said.on))


def _player_of(ledger: Ledger, command: Command) -> int | None:
    if isinstance(command, Dispute):
        return command.by
    if isinstance(command, (Cut, *ledger.game.rules.features.for_seats)):
        return cast(Cut, command).who
    return ledger.game.rules.player_of(ledger.table, command)

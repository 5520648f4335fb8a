"""What the GM should be told about an entry just made."""

from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import End, Reveal, Ruling, Start
from rollbook.domain.log.corrections.rulings import has_lapsed
from rollbook.domain.log.entry import Amend, Entry, Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.secrecy.reveal import fallen
from rollbook.domain.log.versions import HIDDEN_CARRY_OVER_SINCE
from rollbook.domain.table.events import StatSet
from rollbook.domain.table.hidden import SheetRevealed
from rollbook.domain.table.state import THE_GM
from rollbook.domain.views.batches import rest_of_batch
from rollbook.domain.views.calls import call_warnings
from rollbook.domain.views.loose_ends import acting_while_down, open_dispute_warnings, uncarried_ruling


def guessable_warning() -> str:
    return tr("This session's seeds come from --seed text, so its rolls can be guessed.")


def warnings(ledger: Ledger, entry: Entry) -> list[str]:
    command = entry.said.command
    if isinstance(command, Start):
        return [guessable_warning()] if command.guessable else []
    if isinstance(command, Reveal) and command.is_all:
        if {*ledger.secrets} - {*command.but}:
            return [tr("There was too much for one entry. Type reveal all again for the rest.")]
        return [opened] if (opened := sheets_opened(ledger, entry.facts)) else _left_hidden(ledger, command)
    if isinstance(command, End):
        found = open_dispute_warnings(ledger) + _fallen_sheets(ledger)
    else:
        found = uncarried_ruling(ledger, entry) + acting_while_down(ledger, entry)
    found += rest_of_batch(ledger, entry) + call_warnings(ledger, entry)
    number = entry.subject if isinstance(command, Amend) else entry.number
    if not ledger.is_play(number):
        return found
    before, facts = ledger.table_for(number), ledger.facts(number)
    for wording in ledger.game.wordings:
        found += wording.warnings(ledger.game.rules, before, ledger.said(number).command, facts)
    if stats := [fact.name for fact in facts if isinstance(fact, StatSet)]:
        kept_apart = _kept_apart(ledger)
        found += [
            tr("That makes a stat called {name}. The {name} that the game counts has its own command.", name=name)
            for name in stats
            if fold(name) in kept_apart
        ]
    if isinstance(command, Amend):
        earlier = max(each.number for each in [ledger.entry(number), *ledger.amendments(number)[:-1]])
        for later in map(ledger.entry, ledger.about(command.entry)):
            is_ruling = isinstance(later.said.command, Ruling) and not ledger.is_voided(later.number)
            if is_ruling and later.number > earlier and has_lapsed(ledger, later):
                found.append(
                    tr("The ruling at entry {entry} lapses, since the roll it was on has changed.", entry=later.number)
                )
        if command.said.secrecy and not entry.seal:
            found.append(tr("Entry {entry} was revealed, so this amendment is public too.", entry=command.entry))
    return list(dict.fromkeys(found))


def sheets_opened(ledger: Ledger, facts: Facts) -> str:
    """Under older rules, `reveal all` opens sheets that a later evening may still need."""
    names = [ledger.names[fact.who] for fact in facts if isinstance(fact, SheetRevealed)]
    if not names or ledger.start.rules_version >= HIDDEN_CARRY_OVER_SINCE:
        return ""
    return trn(
        "reveal all opens the hidden sheet of {names}, which would otherwise carry over still hidden.",
        "reveal all opens the hidden sheets of {names}, which would otherwise carry over still hidden.",
        len(names),
        names=listed(names),
    )


def _left_hidden(ledger: Ledger, command: Reveal) -> list[str]:
    found = []
    if names := [ledger.names[who] for who in sorted(ledger.sheets.hidden)]:
        found.append(tr("Sheets that carry over stay hidden: {names}. To open one: reveal NAME", names=listed(names)))
    if command.but:
        found.append(tr("The secrets that rest on them stay sealed too: {entries}.", entries=listed(command.but)))
    return found


def _fallen_sheets(ledger: Ledger) -> list[str]:
    if not (names := [ledger.names[who] for who in fallen(ledger)]):
        return []
    return [tr("Down or removed, and still hidden: {names}. To open those sheets: reveal fallen", names=listed(names))]


def _kept_apart(ledger: Ledger) -> set[str]:
    """What a sheet shows beside its stats."""
    anyone = replace(THE_GM, id=ledger.next_id)
    return {"damage", *ledger.game.wording.view(ledger.table.with_character(anyone), anyone).fields.__struct_fields__}

"""Calls and seats, in words."""

import re
from typing import cast

from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import in_words, joined, reference, worded
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.commands import SealedLine, TakeSeat, Unseat
from rollbook.domain.log.entry import Ask, Entry, Facts, Statement, draws_in
from rollbook.domain.log.events import CallMade
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import all_waiting, heading_of_call, open_calls, open_owed
from rollbook.domain.log.seats.joint import rehearse
from rollbook.domain.log.seats.proposals import open_proposals
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.owed import RollOwed
from rollbook.domain.table.results import Names, last_result
from rollbook.domain.table.state import GM, Owed
from rollbook.domain.views.notation import dice_text
from rollbook.domain.views.phrases import label_text
from rollbook.domain.views.questions_asked import discreet_line
from rollbook.domain.views.rolls import roll_view

_MOST_NAMED = 4
_HEADED = ("roll", "check", "attack")
"""The verbs whose result's heading says all that was asked for."""


class Call(Value):
    """One that is still open."""

    entry: int
    by: int
    name: str
    """Whose seat is to roll."""
    roll: str
    """What is asked for, in words."""
    line: str
    why: str
    secret: bool
    owed_by: str = ""
    """For a roll that the rules called for: the roller's name as it is typed. One entry may call on several."""
    prompt: str = ""
    """What is asked for, as the one who must answer would put it."""
    stands_for: str = ""
    """If it is their own roll: its verb, their name and its label."""

    @property
    def answer(self) -> str:
        return f"answer {self.entry} {self.owed_by}".strip()

    @property
    def withdrawal(self) -> str:
        return f"{self.answer} skip" if self.owed_by else f"undo {self.entry} --yes"


def calls(ledger: Ledger) -> list[Call]:
    found = [call_at(ledger, number, asked) for number, asked in open_calls(ledger)]
    for by, owed in open_owed(ledger):
        names, line = ledger.names, "" if owed.by else owed.steps
        text = owed_text(owed, names)
        prompt = tr("Save against {name}", name=names[owed.by]) if owed.by else text
        found.append(Call(owed.entry, by, names[owed.who], text, line, "", False, quote(names[owed.who]), prompt))
    return sorted(found, key=lambda call: call.entry)


def owed_text(owed: Owed | RollOwed, names: Names) -> str:
    name, steps = names[owed.who], dice_text(owed.steps)
    if owed.cause == "death":
        return joined(" ", [name, tr("death save")])
    if owed.cause == "save":
        return tr("{name} saves against {other}", name=name, other=names[owed.by])
    if owed.cause == "hold":
        return tr("{name} {steps}, to keep hold of {tag}", name=name, steps=steps, tag=owed.tag)
    if owed.cause == "ends":
        return tr("{name} {steps}, to end {tag}", name=name, steps=steps, tag=owed.tag)
    return tr("{name} {steps}, for {tag}", name=name, steps=steps, tag=owed.tag)


def call_at(ledger: Ledger, number: int, asked: Ask) -> Call:
    roll, name = roll_asked(ledger, number, asked), ledger.table.character(asked.by).name
    secret = bool(ledger.secrecy(number) or ledger.sheets.sheets_under(number))
    heading, verb = heading_of_call(ledger, number), asked.command.verb
    prompt, other = roll, ledger.names[heading.who]
    if heading.against == asked.by != heading.who and verb in ("attack", "check"):
        prompt = tr("Defend against {name}", name=other) if verb == "attack" else tr("Oppose {name}", name=other)
    stands_for = f"{verb} {name} {ledger.game.wording.asked(heading.label)}".strip() if heading.who == asked.by else ""
    return Call(number, asked.by, name, roll, asked.line, ledger.entry(number).said.why, secret, "", prompt, stands_for)


def roll_asked(ledger: Ledger, number: int, asked: Ask) -> str:
    """As its result will be headed. An open call on a hidden sheet is given as it was typed."""
    if isinstance(asked.command, SealedLine):
        return _as_headed(ledger, asked, cast(CallMade, ledger.entry(number).facts[0]))
    table, names = replace(ledger.table_for(number), entry=number), ledger.names
    try:
        tried = rehearse(ledger, Statement(asked.command.without_hidden()), table=table)
    except Refusal:
        return _as_typed(ledger, asked)
    is_public = tried.seal and not ledger.entry(number).seal
    if not is_public and (other := _other_than_a_check(ledger, asked, tried.facts)):
        return other
    if is_public or asked.command.verb not in _HEADED or (result := last_result(tried.facts)) is None:
        return _as_typed(ledger, asked)
    view = roll_view(ledger.game, result, names)
    roll = view.heading
    if added := [f"{term.value:+} {term.label}".strip() for term in result.side.terms if term.kind == "modifier"]:
        roll = roll if isinstance(asked.command, Roll) else joined(" ", [roll, *added])
    if result.against:
        return tr("{roll} vs {name}", roll=roll, name=names[result.against.who])
    roll = joined(" ", [roll, view.target])
    return tr("{name} (plain check)", name=roll) if roll == names[result.side.who] else roll


def _as_headed(ledger: Ledger, asked: Ask, call: CallMade) -> str:
    """All that players have of a call that rests on a hidden sheet."""
    verb, names = asked.command.verb, ledger.names
    if own := _as_worded(ledger, verb, ()):
        return own
    dice = dice_text(ledger.game.wording.asked(call.label))
    label = worded(*(" ".join(map(ledger.game.stat_word, form.split())) for form in (dice, in_words(dice))))
    if verb == "damage":
        return tr("{roll} of damage to {names}", roll=label or "?", names=names[call.against])
    if verb == "heal":
        return tr("{roll} of healing for {names}", roll=label or "?", names=names[call.against])
    roll = joined(" ", [names[call.who] if call.who else "", label]) or "?"
    return (
        tr("{roll} vs {name}", roll=roll, name=f"{names[call.against]} {call.target}".strip()) if call.against else roll
    )


def _as_worded(ledger: Ledger, verb: str, facts: Facts) -> str | None:
    """By the game or the feature whose verb it is."""
    return next(
        (wording.calls[verb](facts, ledger.names) for wording in ledger.game.wordings if verb in wording.calls), None
    )


def _other_than_a_check(ledger: Ledger, asked: Ask, facts: Facts) -> str | None:
    result = last_result(facts)
    dice = label_text(ledger.game, result) if result else ""
    hurt = [ledger.names[fact.who] for fact in facts if isinstance(fact, DamageMarked | DamageHealed)]
    if asked.command.verb == "damage" and dice and hurt:
        return tr("{roll} of damage to {names}", roll=dice, names=listed(hurt))
    if asked.command.verb == "heal" and dice and hurt:
        return tr("{roll} of healing for {names}", roll=dice, names=listed(hurt))
    return _as_worded(ledger, asked.command.verb, facts)


def _as_typed(ledger: Ledger, asked: Ask) -> str:
    """Less a pupil's marks, and a verb that says only that it is a roll."""
    line = discreet_line(ledger.game, Statement(asked.command, asked.line))
    return dice_text(line.partition(" ")[2] if asked.command.verb in ("roll", "check") else line)


def call_text(ledger: Ledger, number: int, asked: Ask) -> str:
    roll = roll_asked(ledger, number, asked)
    name = ledger.names[asked.by]
    if asked.by == GM or roll.startswith(f"{name} "):
        return tr("call: {roll}", roll=roll)
    return tr("call to {name}: {roll}", name=name, roll=roll)


def call_mark(ledger: Ledger, number: int) -> str:
    if answer := ledger.calls.answer_to(number):
        return tr("answered at {entry}", entry=reference(answer))
    return tr("never answered") if ledger.table.ended else tr("waiting")


def seat_marks(entry: Entry, names: Names) -> list[str]:
    """What a reader could not tell from the roll itself."""
    name, draws = names[entry.said.actor], draws_in(entry.facts)
    typed = entry.said.request.line.partition(" =")[0].split() if entry.said.request else []
    added = [word for word in typed[1:] if re.match(r"[+-]|damage[+-]=|(?:adv|dis)(?:adv)?(?:antage)?$", fold(word))]
    marks = (
        [tr("{name} added {words}", name=name, words=" ".join(added))]
        if added and fold(typed[0]) in ("answer", "act")
        else []
    )
    if entry.source == "entered":
        return [*marks, tr("real dice, typed by {name}", name=name)]
    return [*marks, tr("rolled by {name}", name=name)] if draws and draws[0].who != entry.said.actor else marks


def seating_text(entry: Entry, names: Names) -> str:
    match entry.said.command:
        case TakeSeat(who):
            return tr("a player takes the seat of {name}", name=names[who])
        case Unseat(who):
            return trn(
                "seat freed: {names}", "seats freed: {names}", len(who), names=listed(names[each] for each in who)
            )
    return tr("the seats get new keys, since this book may be a copy")


def call_warnings(ledger: Ledger, entry: Entry) -> list[str]:
    asked = entry.said.command
    return _unsealed(ledger, entry, asked) if isinstance(asked, Ask) else _still_open(ledger, entry)


def _unsealed(ledger: Ledger, entry: Entry, asked: Ask) -> list[str]:
    """Older rules have no seal for a call."""
    if entry.seal or not (ledger.sheets.hidden and (entry.said.why or re.search("[-+=][0-9]", asked.line))):
        return []
    if not rehearse(ledger, Statement(asked.command)).seal:
        return []
    return [tr("Players see a call's whole line and its reason, though the roll rests on a hidden sheet.")]


def _still_open(ledger: Ledger, entry: Entry) -> list[str]:
    """For a GM who typed out the very roll that a call asks for."""
    if entry.said.call or not ledger.calls.unanswered:
        return []
    return [
        tr("Call {entry} asks for that roll, and is still open. To withdraw it: undo {entry}", entry=number)
        for number, asked in open_calls(ledger)
        if asked.command == entry.said.command
    ]


def waiting_for(ledger: Ledger) -> list[str]:
    """For the console's bar."""
    names = list(dict.fromkeys(ledger.table.character(by).name for _, by in all_waiting(ledger)))
    asked = [
        tr("{name} proposes {entry}", name=ledger.names[each.said.actor], entry=each.number)
        for each in open_proposals(ledger)
    ]
    if len(names) > _MOST_NAMED:
        return [*asked, trn("waiting for {count} player", "waiting for {count} players", len(names))]
    return [*asked, tr("waiting for {names}", names=", ".join(names))] if names else asked

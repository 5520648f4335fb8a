"""What `join` prints."""

from collections.abc import Iterator, Sequence

from rollbook.cli import terminal
from rollbook.cli.seat.visit import Visit
from rollbook.cli.showing import show
from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.joining.notices import Alarm, Arrived, Notice, Played
from rollbook.infrastructure.present.json.reply import as_json
from rollbook.infrastructure.present.text.entries import UNDER, recorded_lines
from rollbook.infrastructure.results import Result

_MOST_NAMED = 8


def show_reply(result: Result, *, json: bool, alarms: Sequence[str] = ()) -> None:
    """`alarms` have been printed already. A JSON reply holds them too, for a script that reads nothing else."""
    if json:
        result = replace(result, warnings=(*result.warnings, *alarms))
    if not isinstance(result, Played):
        show(result, json=json)
    elif json:
        terminal.say_json(as_json(replace(result.recorded, warnings=result.warnings)) | {"checked": result.checked})
    else:
        terminal.say(_played_lines(result))
        for warning in result.warnings:
            terminal.complain(tr("warning: {warning}", warning=warning))


def notice_lines(notice: Notice) -> list[str]:
    match notice:
        case Arrived(line, None):
            return [line]
        case Arrived(line, call):
            return [line, UNDER + tr("That call is for you. To roll: answer {entry}", entry=call)]
        case Alarm(text):
            return [tr("warning: {warning}", warning=text)]
    return [notice.text]


def greeting(visit: Visit) -> Iterator[str]:
    standing, now = visit.standing, visit.standing.overview
    where = tr("{session}: {game}, at entry {entry}.", session=now.session.name, game=now.title, entry=now.last)
    part = tr("You play {name}.", name=standing.name) if standing.name else tr("You are watching.")
    yield " ".join([where, part, *([tr("This evening has ended.")] if now.ended else [])])
    if standing.name is None and standing.free:
        yield tr("To play, join with --as and a name. Free: {names}", names=", ".join(standing.free[:_MOST_NAMED]))
    if standing.name and not visit.watcher.takes_seats:
        yield tr("The table is served only for watching just now.")
    for call in standing.calls:
        yield tr("Waiting for you: {roll}. To roll: answer {entry}", roll=call.roll, entry=call.entry)
    if earlier := len(visit.watcher.witnessing.earlier):
        yield trn(
            "{count} warning from before is kept. See: verify",
            "{count} warnings from before are kept. See: verify",
            earlier,
        )


def verdict(visit: Visit) -> str:
    now = visit.standing.overview
    if visit.alarmed:
        return tr("Checked up to entry {entry}, with warnings. Receipt: {receipt}", entry=now.last, receipt=now.receipt)
    return tr("Checked up to entry {entry}: ok. Receipt: {receipt}", entry=now.last, receipt=now.receipt)


def _played_lines(played: Played) -> Iterator[str]:
    yield from recorded_lines(played.recorded)
    if not played.checked:
        yield UNDER + tr("Your own check of this entry FAILED.")
    elif played.joint:
        yield UNDER + tr("checked: your line, your bits, the key and the faces are ok")
    else:
        yield UNDER + tr("checked: your line is ok")
    if crossed := played.crossed:
        yield UNDER + trn(
            "the GM's entry {entries} came in as you rolled",
            "the GM's entries {entries} came in as you rolled",
            len(crossed),
            entries=listed(crossed[-_MOST_NAMED:]),
        )

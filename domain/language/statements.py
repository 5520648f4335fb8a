"""From a line to a statement, for every command that writes an entry but `new`."""

from typing import Any

from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import Misuse, OutOfSight, Refusal
from rollbook.domain.kernel.spelling import suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.adding import read_add
from rollbook.domain.language.calls import (
    asked_line,
    asking_for,
    read_settle,
    take_waiting,
    with_additions,
    without_reason,
)
from rollbook.domain.language.play import read_shared
from rollbook.domain.language.repeats import read_repeat, tie_to
from rollbook.domain.language.rulings import read_ruling
from rollbook.domain.language.secrecy import check_no_slip
from rollbook.domain.language.sheet_words import stat_spellings
from rollbook.domain.log.commands import Cut, Decline, Dispute, End, Redo, Reveal, Undo, Unseat
from rollbook.domain.log.corrections.deciding import amendable, moment_of, position_after
from rollbook.domain.log.corrections.rulings import roll_behind
from rollbook.domain.log.entry import Amend, Ask, Statement, Tie, draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import caller_of, check_called, not_theirs_to_add
from rollbook.domain.log.seats.joint import rehearse
from rollbook.domain.log.seats.proposals import open_proposal, proposed
from rollbook.domain.log.secrecy.reveal import fallen
from rollbook.domain.log.validity import TIED_VERBS, check_assigned, check_may_be_secret, moved_amendment
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Loader, Warn, no_files
from rollbook.domain.syntax.line import Line, keeping, split
from rollbook.domain.syntax.reader import Reader, entry_number
from rollbook.domain.syntax.usage import OF_THE_LOG, REPEATS, SHARED, Usage
from rollbook.domain.syntax.words import Words, is_option
from rollbook.domain.table.commands import Add, Command
from rollbook.domain.table.owed import Settle
from rollbook.domain.table.people import people_named
from rollbook.domain.table.rules import check_newer_rules
from rollbook.domain.table.state import GM, AnyTable, Character, Owed


def usage_of(games: Registry, game: AnyGame, verb: str) -> Usage:
    if usage := game.usage(verb):
        return usage
    if others := [other.title for other in games if other.usage(verb)]:
        raise Refusal(
            tr(
                "{verb} belongs to {games}, and this session is {game}. Try: help",
                verb=verb,
                games=listed(others),
                game=game.title,
            )
        )
    raise Misuse(tr("{verb} is not a line of play. {hint}", verb=short(verb), hint=suggestion(verb, game.usages)))


def read(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Statement:
    if line.verb == "ask":
        return _read_call(games, ledger, line, load, warn)
    if line.verb == "answer":
        return read_answer(games, ledger, line, load, warn)
    if line.verb in ("accept", "decline"):
        return _read_reply(games, ledger, line, warn)
    if line.verb == "propose":
        raise Refusal(tr("Only a seat proposes. Type the line without propose."))
    if line.verb in REPEATS:
        return read_again(games, ledger, line, warn)
    after, line = _forgotten_after(games, ledger, line)
    tie, line = _tied(games, ledger, line)
    table = ledger.table if after is None else ledger.table_before(position_after(ledger, after))
    reader = _reader(games, ledger, line, table, load, warn)
    rejudge = (after is not None or "--rejudge" in reader.usage.options) and reader.flag("--rejudge")
    draw = (after is not None or line.verb in ("undo", "ruling")) and reader.flag("--draw")
    if "--yes" in reader.usage.options:
        reader.flag("--yes")
    command = _read_own(games, ledger, reader)
    if command is None:
        return replace(_read_play(ledger, reader), rejudge=rejudge, after=after, tie=tie, draw=draw)
    reader.finish()
    return Statement(command, line.text, why=line.why, rejudge=rejudge, draw=draw)


def _read_reply(games: Registry, ledger: Ledger, line: Line, warn: Warn) -> Statement:
    """What is accepted is stored as the line that was proposed, or as a call for it if it needs dice."""
    words = Words(line, SHARED[line.verb])
    proposal = open_proposal(ledger, entry_number(words.take("")) if words else None)
    words.finish()
    if line.verb == "decline":
        return Statement(Decline(), line.text, why=line.why, proposal=proposal.number)
    inner, seat = split(proposed(proposal), restated=True), proposal.said.actor
    said = _read_play(ledger, _reader(games, ledger, inner, ledger.table, no_files, warn))
    if draws_in(rehearse(ledger, said).facts):
        said = _read_call(games, ledger, asking_for(inner, ledger.names[seat]), no_files, warn)
    return replace(said, why=line.why or proposal.said.why, proposal=proposal.number)


def read_again(
    games: Registry, ledger: Ledger, line: Line, warn: Warn, actor: int = GM, amended: int | None = None
) -> Statement:
    return read_repeat(ledger, _reader(games, ledger, line, ledger.table, no_files, warn), actor, amended)


def _read_call(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn) -> Statement:
    check_newer_rules(ledger.table)
    inner, by = asked_line(line)
    reader = _reader(games, ledger, inner, ledger.table, load, warn)
    reader.called = ledger.seats.taken.keys()
    said = _read_play(ledger, reader)
    if (
        inner.verb == "act"
        and said.command.called_on
        and by is None
        and not ledger.table.character(next(people_named(said.command))).is_player
    ):
        return said  # The GM's own part is played at once, and the calls are for the saves.
    if said.faces or said.secret or said.on is not None:
        raise Refusal(tr("A call is for an open roll that is still to be made. Give its faces with: answer N = FACES"))
    roller = caller_of(ledger, said.command) if by is None else reader.find(by).id
    return Statement(Ask(said.command, roller, without_reason(inner)), line.text, why=inner.why)


def read_answer(games: Registry, ledger: Ledger, line: Line, load: Loader, warn: Warn, actor: int = GM) -> Statement:
    """An answer is stored as the line that was asked for, with all that was added to it."""
    reader = _reader(games, ledger, line, ledger.table, load, warn)
    reader.faces()
    number = take_waiting(ledger, reader, actor)
    if isinstance(number, Owed):
        return Statement(read_settle(reader, number), line.text, reader.typed, line.why)
    call = check_called(ledger, number, actor)
    command, text = call.command, call.line
    if any(map(is_option, reader.words)):
        reader.misuse(tr("answer takes no options"))
    if reader and call.hides:
        raise not_theirs_to_add()
    if reader and not call.line:
        raise OutOfSight(tr("That is only what players see of a secret. Give the line in full."))
    if reader:
        # Its line was typed with the names and stats of that moment.
        then = ledger.table_for(number)
        fuller = with_additions(call, reader.words, {each.name: who for who, each in then.cast.items()})
        again = _reader(games, ledger, fuller, then, load, warn)
        again.called = command.called_on
        command, text = _read_play(ledger, again).command, fuller.text
    if reader.typed:
        text += " = " + " / ".join(map(" ".join, reader.typed))
    return Statement(command, text, reader.typed, line.why or ledger.entry(number).said.why, call=number)


def _forgotten_after(games: Registry, ledger: Ledger, line: Line) -> tuple[int | None, Line]:
    """The N of `--after N`, and the line without those words."""
    if line.verb in OF_THE_LOG or "--after" not in line.text.lower():
        return None, line
    words = Words(line, usage_of(games, ledger.game, line.verb))
    after = words.option("--after")
    return None if after is None else entry_number(after), replace(line, words=tuple(words.words))


def _tied(games: Registry, ledger: Ledger, line: Line) -> tuple[Tie | None, Line]:
    """The roll that `--for N` names, and the line without those words."""
    if line.verb not in TIED_VERBS or "--for" not in line.text.lower():
        return None, line
    words = Words(line, usage_of(games, ledger.game, line.verb))
    if (word := words.option("--for")) is None:
        return None, line
    return tie_to(ledger, entry_number(word)), replace(line, words=tuple(words.words))


def read_restatement(games: Registry, ledger: Ledger, number: int, line: Line, load: Loader, warn: Warn) -> Amend:
    """A line read against the table as it was when that entry was played."""
    before = ledger.said(number := amendable(ledger, ledger.latest_try(number)).number)
    kept = [at for at, word in enumerate(line.words) if word.quoted or word.text.lower() != "--draw"]
    draw = len(kept) < len(line.words)
    after, line = _forgotten_after(games, ledger, keeping(line, kept) if draw else line)
    if line.verb in REPEATS:
        return Amend(number, read_again(games, ledger, line, warn, amended=number), draw)
    tie, line = _tied(games, ledger, line)
    was = ledger.entry(number).said.tie
    if tie and not (was and ledger.latest_try(was.entry) == tie.entry):
        raise Refusal(tr("An amendment keeps what an entry is tied to. Undo it, and type it again with --for."))
    reader = _reader(games, ledger, line, ledger.table_for(number), load, warn)
    if line.verb == "answer" and isinstance(settled := before.command, Settle):
        reader.faces()
        reader.words = [
            each
            for each in reader.words
            if not (each.text.removeprefix("#").isdigit() or reader.named_exactly(each.text))
        ]
        command = read_settle(reader, Owed(settled.who, settled.entry, settled.cause, settled.tag_name))
        return Amend(number, Statement(command, line.text, reader.typed, line.why or before.why), draw)
    reader.called = before.command.called_on or None
    if reader.option("--on") not in (None, str(before.on)) or after not in (None, before.after):
        raise moved_amendment()
    reader.on = before.on
    said = _read_play(ledger, reader, before.command)
    said = said if said.faces else replace(said, command=said.command.in_place_of(before.command))
    return Amend(
        number, replace(said, why=said.why or before.why, on=before.on, after=before.after, repeat=before.repeat), draw
    )


def _reader(games: Registry, ledger: Ledger, line: Line, table: AnyTable, load: Loader, warn: Warn) -> Reader[Any]:
    usage = usage_of(games, ledger.game, line.verb)
    if line.secret:
        check_may_be_secret(usage)
    check_no_slip(line, usage)
    names = {} if table is ledger.table else ledger.names
    return Reader(line, usage, ledger.game.rules, table, stat_spellings(ledger.game, table, line), load, warn, names)


def _read_play(ledger: Ledger, reader: Reader[Any], before: Command | None = None) -> Statement:
    line = reader.line
    word = reader.option("--on") if "--on" in reader.usage.options else None
    on = None if word is None else roll_behind(ledger, entry_number(word))
    if on is not None:
        reader.on = on
        reader.table = ledger.table_before(moment_of(ledger, on))
        reader.names = {name: who for name, who in reader.names.items() if who in reader.table.cast}
    if own := ledger.game.language.verbs.get(line.verb):
        command = own(reader)
    elif line.verb == "add":
        command = read_add(ledger, reader, before)
    else:
        command = read_shared(reader, ledger.game)
    reader.finish()
    return Statement(command, line.text, reader.typed, line.why, line.secret and not isinstance(command, Add), on)


def _read_own(games: Registry, ledger: Ledger, reader: Reader[Any]) -> Command | None:
    def entry() -> int:
        return entry_number(reader.take(tr("an entry number")))

    match reader.line.verb:
        case "undo":
            to = reader.option("--to")
            return Undo(to=entry_number(to)) if to is not None else Undo(entry() if reader else None)
        case "redo":
            return Redo()
        case "amend":
            number, line = (
                entry(),
                reader.line.restated or reader.misuse(tr("amend needs the line as it should have been")),
            )
            amend = read_restatement(games, ledger, number, line, reader.load, reader.warn)
            return replace(amend, draw=True) if reader.flag("--draw") else amend
        case "cut":
            cut = Cut(reader.who().id, reader.take(tr("a word")))
            check_assigned(cut.word)
            return cut
        case "dispute":
            by = reader.option("--by")
            return Dispute(roll_behind(ledger, entry()), None if by is None else reader.find(by).id)
        case "ruling":
            return read_ruling(ledger, reader, entry())
        case "reveal":
            if reader.accept("all"):
                return Reveal()
            if not reader.named_exactly("fallen") and reader.accept("fallen"):
                return Reveal(who=_the_fallen(ledger))
            if not reader or WHOLE.fullmatch(reader.peek().removeprefix("#")):
                return Reveal(ledger.entry(entry()).subject)
            return Reveal(who=_sheets_named(ledger, reader))
        case "unseat":
            named = reader.several()
            return Unseat(tuple(who for who in named if who in ledger.seats.taken) or named)
        case "end":
            return End()
    return None


def _the_fallen(ledger: Ledger) -> tuple[int, ...]:
    if found := fallen(ledger):
        return tuple(found)
    raise Refusal(tr("Nobody with a hidden sheet is down or removed. To open another: reveal NAME"))


def _sheets_named(ledger: Ledger, reader: Reader[Any]) -> tuple[int, ...]:
    """A sheet stays hidden though the entry that added it is undone, so such names count too."""
    names, cast = ledger.names, reader.table.cast
    gone = [Character(who, names[who], npc=True, stats={}) for who in sorted(ledger.sheets.hidden - cast.keys())]
    for character in gone:
        there = reader.names.get(character.name)
        if there not in ledger.sheets.hidden:
            reader.table = reader.table.with_character(character)
            reader.names[character.name] = character.id
    return reader.several()

"""`replay`, and the evidence for a dispute."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rollbook.cli import terminal
from rollbook.cli.commands.looking import explanation, state_lines, state_reply
from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.rulings import current_result
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.state import AnyTable
from rollbook.domain.value import Value
from rollbook.domain.views.sheets import glances
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.application.evenings import Evening
from rollbook.infrastructure.audit.checks import check_chain
from rollbook.infrastructure.audit.replay import Replay
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.logformat.sessions import INCONSISTENT

_KEY = re.compile(r"\x1b[\[O][A-D]|à[KM]|.", re.DOTALL)
_MOVES = {
    **dict.fromkeys((" ", "\r", "\n", "n", "\x1b[C", "\x1b[B", "\x1bOC", "àM"), 1),
    **dict.fromkeys(("b", "p", "\x7f", "\x1b[D", "\x1b[A", "\x1bOD", "àK"), -1),
}


class Step(Value):
    entry: int
    text: str
    problems: tuple[str, ...]
    sealed: bool
    table: AnyTable

    @property
    def lines(self) -> list[str]:
        verdict = "MISMATCH" if self.problems else "sealed" if self.sealed else "ok"
        return [
            f"{self.entry:>3}  {self.text}  [{verdict}]",
            *(f"     {problem}" for problem in self.problems),
        ]


class Replayed:
    def __init__(self, evening: Evening, to: int | None) -> None:
        copy = evening.copy()
        if to is not None and not 1 <= to <= len(copy.entries):
            raise Refusal(f"There is no entry {to}. The log runs from 1 to {len(copy.entries)}.")
        self.replay = replay = Replay(copy)
        broken = check_chain(copy)
        self.steps: list[Step] = []
        for entry in islice(replay, to):
            assert replay.ledger is not None
            problems = tuple(each.problem for each in broken + replay.findings if each.entry == entry.number)
            text = entry.said.line
            with suppress(*INCONSISTENT):  # A forged entry may make no sense, and is then shown as typed.
                text = Teller(replay.ledger).tell(entry).line
            self.steps.append(Step(entry.number, text, problems, entry.has_closed_seal, replay.ledger.table))
        self.findings = [each for each in broken + replay.findings if to is None or (each.entry or 0) <= to]
        self.first_bad = min(self.findings, key=lambda each: each.entry or 0, default=None)

    @property
    def verdict(self) -> str:
        if self.first_bad:
            return f"MISMATCH with the record, first at entry {self.first_bad.entry}: {self.first_bad.problem}."
        sealed = sum(step.sealed for step in self.steps)
        source = (
            "from the seed" if self.replay.seeds.table else "on the recorded faces, as the seed is not yet revealed"
        )
        caveat = f" Sealed, and so unchecked: {sealed}." if sealed else ""
        return f"Replayed entries 1 to {len(self.steps)} {source}: every result matches the record.{caveat}"

    def fields(self) -> Json:
        matched = not self.findings
        return {
            "ok": matched,
            "matched": matched,
            "from_seed": self.replay.seeds.table is not None,
            "first_bad_entry": self.first_bad.entry if self.first_bad else None,
            "verdict": self.verdict,
        }


def replay(desk: Desk, to: int | None, step: bool) -> Reply:
    if step and (not terminal.at_terminal() or desk.options.json):
        raise Refusal("replay --step needs a terminal. Without one: replay --to N")
    evening = desk.evenings()[0]
    replayed = Replayed(evening, to)
    ledger = replayed.replay.ledger
    if ledger is None:
        raise Refusal(replayed.verdict)
    state = state_reply(desk.listing().name, ledger)
    if step:
        _walk(ledger.game, replayed.steps)
        return Reply(replayed.fields, lambda: [replayed.verdict], ok=not replayed.findings)

    def data() -> Json:
        steps = [{"entry": each.entry, "text": each.text, "matched": not each.problems} for each in replayed.steps]
        return {**replayed.fields(), "entry": ledger.last, "entries": steps, "state": state.data()}

    def text() -> Iterator[str]:
        yield from (line for each in replayed.steps for line in each.lines)
        yield from ("", *state.text(), "", replayed.verdict)

    return Reply(data, text, ok=not replayed.findings)


def _walk(game: AnyGame, steps: Sequence[Step]) -> None:
    import click

    at, in_full = 0, False
    while True:
        click.clear()
        table = steps[at].table
        terminal.say(state_lines(game, table) if in_full else glances(game, table))
        terminal.say(["", *(line for step in steps[max(0, at - 2) : at + 1] for line in step.lines), ""])
        terminal.say([f"Entry {at + 1} of {len(steps)}. Right or n: on. Left or b: back. s: sheets. q: leave."])
        try:
            keys = _KEY.findall(click.getchar())
        except (EOFError, KeyboardInterrupt):
            return
        for key in keys:
            if key in ("q", "\x1b"):
                return
            at = max(0, min(len(steps) - 1, at + _MOVES.get(key, 0)))
            in_full ^= key == "s"


def evidence(evening: Evening, number: int) -> Reply:
    replayed, explained = Replayed(evening, number), explanation(evening.ledger, number)
    closing = f"To close the dispute: ruling {number} stands"
    if not evening.ledger.is_voided(number) and current_result(evening.ledger, number):
        closing += ", or success, or failure"
    return Reply(
        lambda: {"replay": replayed.fields(), "explanation": explained.data()},
        lambda: [replayed.verdict, *explained.text(), closing],
    )

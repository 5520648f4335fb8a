"""`odds`, `whatif` and `stats`: working things out, and writing nothing."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import repeat

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.language.line import Line
from rollbook.domain.language.questions import read_odds, read_whatif
from rollbook.domain.log.rejudge import rejudge
from rollbook.domain.messages import counted, listed
from rollbook.domain.odds.chances import Patience
from rollbook.domain.odds.commands import odds_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.views.changes import change_text
from rollbook.domain.views.luck import Run, runs
from rollbook.domain.views.odds import check_printable, odds_lines
from rollbook.domain.views.search import find_character
from rollbook.infrastructure.fields import Json, change_fields, odds_fields
from rollbook.infrastructure.progress import tracked

PATIENCE = 2.0


@contextmanager
def _patience() -> Iterator[Patience]:
    deadline = time.monotonic() + PATIENCE

    def steps() -> Generator[None, None, None]:
        for _ in tracked(repeat(None), "working out the odds"):
            if time.monotonic() > deadline:
                raise Refusal("That is too large to work out exactly in two seconds. Try fewer or smaller dice.")
            yield

    with closing(steps()) as working:
        yield working.__next__


def odds(desk: Desk, line: Line) -> Reply:
    ledger = desk.read().ledger
    with _patience() as patience:
        found = odds_of(
            ledger.game.rules,
            ledger.game.odds,
            ledger.table,
            read_odds(shipped_games(), ledger, line, desk.load),
            patience,
        )
    check_printable(found)
    return Reply(lambda: odds_fields(found), lambda: odds_lines(found))


def whatif(desk: Desk, line: Line) -> Reply:
    ledger = desk.read().ledger
    plan = read_whatif(shipped_games(), ledger, line, desk.load)
    rejudged = rejudge(ledger, plan)
    unjudged = [f"Sealed, and so not judged again: {listed(rejudged.unjudged)}."] if rejudged.unjudged else []
    lines = [change_text(ledger.game, change, ledger.names) for change in rejudged.changes] or [
        "No result would change."
    ]
    return Reply(
        lambda: {"changes": list(map(change_fields, rejudged.changes))},
        lambda: [*lines, "Nothing was written."],
        unjudged,
    )


def stats(desk: Desk, who: str | None, campaign: bool) -> Reply:
    ledgers = [desk.read(evening).ledger for evening in desk.evenings(campaign=campaign)]
    groups = runs(ledgers)
    if who is not None:
        ledger = next((each for each in reversed(ledgers) if fold(who) in map(fold, each.names.values())), ledgers[-1])
        name = ledger.names[find_character(ledger, who)]
        groups = [run for run in groups if run.who == name]

    def fields(run: Run) -> Json:
        spread = [{"face": bar.label, "seen": bar.seen, "expected": round(bar.expected, 3)} for bar in run.bars]
        head = {"who": run.who, "die": run.die, "source": run.source, "count": run.count}
        return head | {"p_value": run.p_value, "verdict": run.verdict(len(groups)), "spread": spread}

    def text() -> Iterator[str]:
        for run in groups:
            test = "" if run.p_value is None else f" (chi-square p = {run.p_value:.2g})"
            yield f"{run.who}, {run.die}, {run.source}: {counted(run.count, 'face')}, {run.verdict(len(groups))}{test}"
            for start in range(0, len(run.bars), 11):
                columns = [(bar.label, str(bar.seen), f"{bar.expected:.1f}") for bar in run.bars[start : start + 11]]
                for row, title in enumerate(("face", "seen", "expected")):
                    yield f"  {title:<8}" + "".join(f" {each[row]:>{max(4, *map(len, each))}}" for each in columns)
        yield from [] if groups else ["No faces have been rolled yet."]

    return Reply(lambda: {"groups": list(map(fields, groups))}, text)

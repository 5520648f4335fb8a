"""Measurements that each need a fresh process. Usage: probes.py NAME ARGUMENT... prints one result as JSON."""

import gc
import json
import random
import sqlite3
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from evenings import ACT, CHECK, FIGHT, build, ledger_of, open_workspace, seat
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.text.lines import as_lines


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def built(folder: str, game: str, *sizes: str) -> None:
    gc.disable()  # Nothing here is timed, and the session only grows.
    build(Path(folder), game, sizes)


def load(book: str) -> float:
    workspace = open_workspace(book)
    workspace.access()
    return timed(lambda: ledger_of(workspace).table)


def verify(book: str) -> float:
    workspace = open_workspace(book)
    run_line(workspace, "sessions")
    start = time.perf_counter()
    assert run_line(workspace, "verify").ok
    return time.perf_counter() - start


def entry(game: str, short: str, long: str) -> list[float]:
    workspaces = [open_workspace(short), open_workspace(long)]
    for workspace in workspaces:
        run_line(workspace, "heal Ana 9")
    return _beside_an_insert(Path(short), [(workspace, CHECK[game]) for workspace in workspaces])


def act(folder: str) -> list[float]:
    """Against an open sheet, and then a hidden one."""
    workspaces = [open_workspace(Path(folder, f"{name}.db")) for name in ("open", "hidden")]
    for workspace, option in zip(workspaces, ("--open", ""), strict=True):
        for line in ("new --system d20 --seed benchmark", *FIGHT):
            run_line(workspace, line.replace("--open", option))
    return _beside_an_insert(Path(folder, "act"), [(workspace, ACT) for workspace in workspaces])


def _beside_an_insert(beside: Path, lines: list[tuple[Workspace, str]]) -> list[float]:
    """The median seconds for a bare insert, and for each console line, taken in turns."""
    bare = sqlite3.connect(beside.with_suffix(".bare"), isolation_level=None)
    bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE lines (line BLOB)")

    def insert() -> None:
        bare.execute("BEGIN IMMEDIATE")
        bare.execute("INSERT INTO lines VALUES (?)", (bytes(900),))
        bare.execute("COMMIT")

    works = [insert, *(lambda each=each: list(as_lines(run_line(*each))) for each in lines)]
    rounds = [[[timed(work) for _ in range(20)] for work in works] for _ in range(15)]
    return [statistics.median(each for turns in rounds for each in turns[at]) for at in range(len(works))]


def dice() -> list[float]:
    import d20

    from rollbook.domain.chance.faces import Address
    from rollbook.domain.chance.generated import FIRST_MIX, GeneratedDraw, Stream
    from rollbook.domain.dice.parser import parse
    from rollbook.domain.dice.roller import roll
    from rollbook.domain.resolution.stat_words import stats_of
    from rollbook.domain.table.state import THE_GM

    roller, stats, seed = d20.Roller(), stats_of(THE_GM, {}), random.randbytes(32)

    def ours() -> object:
        return roll(
            parse("4d6kh3+2"), GeneratedDraw(0, THE_GM, Stream.at(seed, FIRST_MIX, Address("table", 0, 0))), stats
        )

    def theirs() -> object:
        return roller.roll(d20.diceast.parser.parse("4d6kh3+2", start="expr")).total

    return [min(timeit.repeat(work, number=1000, repeat=7)) / 1000 for work in (ours, theirs)]


def table(address: str, entries: str) -> list[float]:
    """One of a club's tables. It starts when told to, and gives its first and last moments."""
    workspace = open_workspace(address)
    seat(workspace, "athkri")
    for _ in range(10):
        run_line(workspace, CHECK["athkri"])
    print("ready", flush=True)
    input()
    start = time.time()
    for _ in range(int(entries)):
        list(as_lines(run_line(workspace, CHECK["athkri"])))
    span = [start, time.time()]
    print("done", flush=True)
    input()  # Leaving takes processor time from the tables still playing.
    return span


if __name__ == "__main__":
    probes: dict[str, Callable[..., object]] = {
        each.__name__: each for each in (built, load, verify, entry, act, dice, table)
    }
    print(json.dumps(probes[sys.argv[1]](*sys.argv[2:])))

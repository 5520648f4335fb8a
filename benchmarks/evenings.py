"""Long sessions of real play, with one entry in twenty an undo or an amendment."""

import random
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbook import Refusal
from rollbook.domain.log.ledger import Ledger
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace

PLAYERS = ("Ana", "Bo", "Cy", "Dee")
PARTY = (*PLAYERS, "Eli")
GOBLINS = ("Goblin1", "Goblin2", "Goblin3", "Goblin4")
CAST = {
    "athkri": [f"add {' '.join(PLAYERS)} luck=3 skill=5", "add Ogre skill=1 --npc --open"],
    "zuria": [f"add {' '.join(PLAYERS)} agility=1 skill=1 strength=1", "add Ogre skill=1 --npc --open"],
    "d20": [
        "rule death=off",  # Over so long a session, the whole party would die.
        f"add {' '.join(PARTY)} str=3 dex=2 con=1 wis=1 ac=16 hp=30 slots=4/4 sword=d20+@str+2",
        f"add {' '.join(GOBLINS)} str=-1 dex=2 ac=13 hp=20 --npc --open",
    ],
}
CHECK = {"athkri": "check Ana skill vs 10", "zuria": "check Ana skill vs 1", "d20": "check Ana str vs Goblin1 ac"}
FIGHT = [
    'add Ana hp=30 ac=16 str=3 sword="attack d20+@str+2; damage d8+@str[slashing]"',
    'add Ogre hp=100000 ac=11 club="attack d20+6; damage 2d8+4[bludgeoning]" --npc --open',
]
ACT = "act Ana sword on Ogre"
CORRECTIONS = 0.05

Mix = dict[str, int]
"""Lines, each with its share of a hundred."""


def _athkri(pick: random.Random) -> Mix:
    who = pick.choice(PLAYERS)
    return {
        f"check {who} skill {pick.randint(-2, 2):+} vs 10": 66,
        "damage Ogre 2d6+1": 12,
        f"chip {who}": 8,
        f"joker {who} succeed": 8,
        f"grant {who} 1": 3,
    }


def _zuria(pick: random.Random) -> Mix:
    who = pick.choice(PLAYERS)
    return {
        f"check {who} skill {pick.randint(-2, 2):+} vs 1": 50,
        f"attack {who} vs Ogre": 15,
        f"attack Ogre vs {who}": 10,
        f"heal {who} 4": 10,
        "heal Ogre 9": 10,
        "initiative": 2,
    }


def _d20(pick: random.Random) -> Mix:
    who, goblin = pick.choice(PARTY), pick.choice(GOBLINS)
    return {
        f"check {who} str vs {goblin} ac": 17,
        f"check {goblin} dex vs {who} ac": 11,
        f"roll {who} sword": 10,
        f"damage {goblin} d8+@str by {who}": 11,
        f"damage {who} d6+2": 6,
        f"heal {who} 2d4+2": 4,
        f"heal {goblin} 20": 5,
        "initiative": 2,
        "next": 22,
        f"tag {goblin} prone 2": 4,
        f"spend {who} slots": 4,
        "rest party hp slots": 1,
    }


_MIXES = {"athkri": _athkri, "zuria": _zuria, "d20": _d20}


def lines(game: str, pick: random.Random) -> Iterator[str]:
    while True:
        mix = _MIXES[game](pick) | {"note The torches gutter, and something moves behind the door.": 3}
        yield pick.choices(list(mix), list(mix.values()))[0]


def open_workspace(book: Path | str) -> Workspace:
    return Workspace(Options(db=str(book)), remember=False)


def ledger_of(workspace: Workspace) -> Ledger:
    """The application's own live ledger, which no front end is given."""
    with workspace.app.sessions.reading(workspace.access()) as session:
        return session.ledger


def seat(workspace: Workspace, game: str) -> None:
    run_line(workspace, f"new --system {game} --seed benchmark")
    for line in CAST[game]:
        run_line(workspace, line)


def build(folder: Path, game: str, sizes: Iterable[str]) -> None:
    """Play one session, and leave a book of it at each size, such as `1000-entries` or `5000-events`.

    Beside each book goes the number of events in its chain.
    """
    with TemporaryDirectory(dir=folder) as scratch, closing(open_workspace(Path(scratch, "book.db"))) as workspace:
        seat(workspace, game)
        pending, playing = list(sizes), _play(workspace, game)
        while pending:
            # One outer transaction saves a sync for each entry. Each is still decided and stored as in play.
            with workspace.app.book.database.transaction():
                counts = next(each for each in playing if any(_has_reached(each, size) for size in pending))
            for size in [size for size in pending if _has_reached(counts, size)]:
                pending.remove(size)
                book = folder / f"{game}-{size}.db"
                with (
                    closing(sqlite3.connect(Path(scratch, "book.db"))) as whole,
                    closing(sqlite3.connect(book)) as copy,
                ):
                    whole.backup(copy)
                book.with_suffix(".count").write_text(str(counts["events"]))


def _has_reached(counts: Mapping[str, int], size: str) -> bool:
    number, unit = size.split("-")
    return counts[unit] >= int(number)


def _play(workspace: Workspace, game: str) -> Iterator[Mapping[str, int]]:
    """Gives the entries and events so far, after each line."""
    ledger, pick = ledger_of(workspace), random.Random(1)
    counted = events = corrections = 0
    for planned in lines(game, pick):
        line = planned
        if corrections < CORRECTIONS * ledger.last:
            old = ledger.entry(max(1, ledger.last - pick.randint(0, 10)))
            line = f"amend {old.number} {old.said.line.replace(' vs', ' +1 vs')} --rejudge"
            line = "undo" if corrections % 2 and ledger.last > 10 else line
        with suppress(Refusal):
            run_line(workspace, line)
            corrections += line.startswith(("undo", "amend"))
        for entry in ledger.entries[counted:]:
            events += 1 + len(entry.facts) + sum(1 + len(part.facts) for part in entry.restated)
        counted = ledger.last
        yield {"entries": counted, "events": events}

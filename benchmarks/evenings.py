"""Long sessions of real play, with one entry in twenty an undo or an amendment."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rollbook import Refusal
from rollbook.domain.log.ledger import Ledger
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace

PLAYERS = ("Ana", "Bo", "Cy", "Dee")
CAST = {"athkri": "luck=3 skill=5", "zuria": "agility=1 skill=1 strength=1"}
CHECK = {"athkri": "check Ana skill vs 10", "zuria": "check Ana skill vs 1"}
CORRECTIONS = 0.05


def lines(game: str, pick: random.Random) -> Iterator[str]:
    while True:
        who = pick.choice(PLAYERS)
        if game == "athkri":
            mix = {
                f"check {who} skill {pick.randint(-2, 2):+} vs 10": 66,
                "damage Ogre 2d6+1": 12,
                f"chip {who}": 8,
                f"joker {who} succeed": 8,
                f"grant {who} 1": 3,
            }
        else:
            mix = {
                f"check {who} skill {pick.randint(-2, 2):+} vs 1": 50,
                f"attack {who} vs Ogre": 15,
                f"attack Ogre vs {who}": 10,
                f"heal {who} 4": 10,
                "heal Ogre 9": 10,
                "initiative": 2,
            }
        mix["note The torches gutter, and something moves behind the door."] = 3
        yield pick.choices(list(mix), list(mix.values()))[0]


def open_workspace(book: Path | str) -> Workspace:
    return Workspace(Options(db=str(book)), remember=False)


def ledger_of(workspace: Workspace) -> Ledger:
    """The application's own live ledger, which no front end is given."""
    with workspace.app._sessions.reading(workspace.access()) as session:
        return session.ledger


def seat(workspace: Workspace, game: str) -> None:
    run_line(workspace, f"new --system {game} --seed benchmark")
    run_line(workspace, f"add {' '.join(PLAYERS)} {CAST[game]}")
    run_line(workspace, "add Ogre skill=1 --npc")


def build(book: Path, game: str, *, entries: int = 0, events: int = 0) -> int:
    """Play until the session has that many entries or events. Gives the number of events in its chain."""
    workspace, pick = open_workspace(book), random.Random(1)
    seat(workspace, game)
    ledger, script = ledger_of(workspace), lines(game, pick)
    counted = total = corrections = 0
    # One outer transaction saves a sync for each entry. Each is still decided and stored as in play.
    with workspace.app.book.database.transaction():
        while ledger.last < entries or total < events:
            line = next(script)
            if corrections < CORRECTIONS * ledger.last:
                old = ledger.entry(max(1, ledger.last - pick.randint(0, 10)))
                line = f"amend {old.number} {old.said.line.replace(' vs', ' +1 vs')} --rejudge"
                line = "undo" if corrections % 2 and ledger.last > 10 else line
            with suppress(Refusal):
                run_line(workspace, line)
                corrections += line.startswith(("undo", "amend"))
            for entry in ledger.entries[counted:]:
                total += 1 + len(entry.facts) + sum(1 + len(part.facts) for part in entry.restated)
            counted = ledger.last
    workspace.close()
    return total

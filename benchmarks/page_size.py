"""How large a campaign's exported page is, and what it is made of: python benchmarks/page_size.py [FOLDER]"""

import random
import re
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from evenings import CAST, CORRECTIONS, ledger_of, lines, open_workspace, seat
from rollbook import Refusal, open_book
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.workspace import Workspace

EVENINGS, ENTRIES = 40, 300
SCENE_EVERY = 60
MOST_BYTES = 5_000_000


def play_campaign(book: Path, game: str, evenings: int = EVENINGS) -> None:
    pick = random.Random(1)
    with closing(open_workspace(book)) as workspace:
        seat(workspace, game)
        for number in range(1, evenings + 1):
            if number > 1:
                run_line(workspace, f"new evening-{number} --after {ledger_of(workspace).start.name}")
            with workspace.app.book.database.transaction():
                _play_evening(workspace, game, pick)


def campaign_page(folder: Path, game: str, evenings: int = EVENINGS) -> Path:
    """Plays a campaign, and exports the players' page of it."""
    page = folder / f"{game}.html"
    with TemporaryDirectory() as scratch:
        play_campaign(Path(scratch, "book.db"), game, evenings)
        with open_book(Path(scratch, "book.db")) as book:
            book.run(f'export --campaign -o "{page.as_posix()}"')
    return page


def _play_evening(workspace: Workspace, game: str, pick: random.Random) -> None:
    ledger = ledger_of(workspace)
    for planned in lines(game, pick):
        if ledger.last >= ENTRIES - 1:
            break
        line = planned
        if ledger.last % SCENE_EVERY == 5:
            line = f"scene The hall of {pick.randint(2, 99)} doors"
        elif pick.random() < CORRECTIONS and ledger.last > 10:
            old = ledger.entry(ledger.last - pick.randint(0, 5))
            line = pick.choice(["undo", f"amend {old.number} {old.said.line.replace(' vs', ' +1 vs')} --rejudge"])
        with suppress(Refusal):
            run_line(workspace, line)
    run_line(workspace, "end")


def main(folder: Path) -> int:
    print("| Game | Page | Story | Working and sheets | Record |\n|---|---|---|---|---|")
    largest = 0
    for game in CAST:
        page = campaign_page(folder, game).read_bytes()
        parts = re.split(rb'<script type="application/[\w-]+" id="\w+">', page)
        print(f"| {game} | {' | '.join(f'{len(part) / 1e6:.2f} MB' for part in (page, *parts))} |", flush=True)
        largest = max(largest, len(page))
    return largest > MOST_BYTES


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(sys.argv[1] if sys.argv[1:] else temporary)))

"""Times work between evenings beside its yardstick: python campaigns.py FOLDER. Prints a JSON list of rows."""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import rollbook
from evenings import ACT, FIGHT
from page_size import ENTRIES, EVENINGS, play_campaign

Timing = tuple[str, float, str, float, float]
"""The work and its seconds, the yardstick and its seconds, and the highest ratio that is wanted."""

MONSTERS, ROLLERS, MESSAGES = 5000, 260, 50_000


def timed(book: Path, line: str, rounds: int = 3) -> float:
    """The best of some runs, each with the loading of the book."""

    def once() -> float:
        start = time.process_time()
        with rollbook.open_book(book) as opened:
            opened.run(line)
        return time.process_time() - start

    return min(once() for _ in range(rounds))


def campaign(folder: Path) -> Iterator[Timing]:
    book = folder / "campaign.db"
    if not book.exists():
        play_campaign(book, "d20")
    verify, size = timed(book, "verify --campaign"), f"{EVENINGS} evenings of {ENTRIES} entries"
    yield f"The page of {size}", timed(book, "export --campaign --format html"), "`verify`", verify, 2.5
    yield "A search of them", timed(book, 'log --campaign --find "hall of 7"'), "`verify`", verify, 0.5


def rollers(folder: Path) -> Iterator[Timing]:
    book, pick = folder / "rollers.db", random.Random(1)
    if not book.exists():
        with rollbook.open_book(book) as opened:
            opened.run("new --system d20 --seed benchmark")
            for at in range(ROLLERS):
                opened.run(f"add Orc{at}x str={at % 5}")
            for _ in range(EVENINGS * ENTRIES):
                dice = pick.choice(["d20+@str vs 12", "d20+@str vs 15", "2d6+3", "d8+@str", "4d6kh3"])
                opened.run(f"roll Orc{pick.randrange(ROLLERS)}x {dice}")
    yield f"`stats` with {ROLLERS} rollers", timed(book, "stats"), "`verify`", timed(book, "verify"), 1


def library(scratch: Path) -> Iterator[Timing]:
    sheets = scratch / "monsters.csv"
    rows = (f"Monster{at}x,{at % 90 + 5},13,attack d20+4; damage 2d6+2[piercing]\n" for at in range(MONSTERS))
    sheets.write_text("name,hp,ac,bite\n" + "".join(rows), "utf-8")
    books = [scratch / "stocked.db", scratch / "bare.db"]
    with ExitStack() as stack:
        both = [stack.enter_context(rollbook.open_book(each)) for each in books]
        for book in both:
            for line in ("new --system d20 --seed benchmark", *FIGHT):
                book.run(line)
        assert both[0].run(f'library add "{sheets.as_posix()}"')["added"] == MONSTERS
        rounds = [[_seconds(book, ACT) for book in both] for _ in range(500)]
    stocked, bare = map(statistics.median, zip(*rounds, strict=True))
    yield f"An `act`, with {MONSTERS:,} monsters in the library", stocked, "with none", bare, 1.1
    stocked, bare = map(min, zip(*([timed(each, ACT, 1) for each in books] for _ in range(15)), strict=True))
    yield "The same, with the opening of the book", stocked, "with none", bare, 1.1


def _seconds(book: rollbook.Book, line: str) -> float:
    start = time.perf_counter()
    book.run(line)
    return time.perf_counter() - start


def imported(scratch: Path) -> Iterator[Timing]:
    log, book, pick = scratch / "messages.db", scratch / "imported.db", random.Random(1)
    log.write_text("".join(json.dumps(_message(at, pick)) + "\n" for at in range(MESSAGES)), "utf-8")
    seconds = timed(book, f'import "{log.as_posix()}"', 1)
    yield f"Importing {MESSAGES:,} Foundry messages", seconds, "`verify` then", timed(book, "verify --campaign", 1), 3


def _message(at: int, pick: random.Random) -> dict[str, object]:
    """Evenings of 500 messages. Two in three are rolls, and one in ten is whispered."""
    face = pick.randint(1, 20)
    die = {"class": "Die", "number": 1, "faces": 20, "results": [{"result": face, "active": True}]}
    roll = {"class": "Roll", "formula": "1d20 + 3", "terms": [die], "total": face + 3}
    return {
        "_id": f"{at:016}",
        "timestamp": 1_700_000_000_000 + at // 500 * 7 * 86_400_000 + at % 500 * 20_000,
        "speaker": {"alias": pick.choice(["Ana", "Bo", "Cy", "Dee", "The innkeeper"])},
        "content": str(face + 3) if at % 3 else "<p>The torches gutter, and <em>something</em> moves.</p>",
        "rolls": [json.dumps(roll)] if at % 3 else [],
        "whisper": [] if at % 10 else ["gm"],
    }


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    with TemporaryDirectory(dir=kept) as made:
        print(json.dumps([*campaign(kept), *rollers(kept), *library(Path(made)), *imported(Path(made))]))

"""Work that could grow faster than its input, at one size and at ten times it, and refusals that could be slow."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import rollbook
from evenings import ACT, FIGHT

Row = tuple[str, str, str, str, bool]
"""The work, what was measured, the ratio, its target, and whether that holds."""

MOST_GROWTH = 12
MOST_SECONDS, MOST_MB = 2, 200
START = "new --system dice --seed growth"


def amended_secrets(scale: int) -> list[str]:
    secrets = [f"note --secret trap {at}" for at in range(30 * scale)]
    return ["note rain", *secrets, *(f"amend 2 note rain {at}" for at in range(10 * scale))]


def early_amendments(scale: int) -> list[str]:
    rolls = ["roll Ana d20+2 vs 12"] * (300 * scale)
    return ["note rain", "add Ana", *rolls, *(f"amend 2 note rain {at}" for at in range(5 * scale))]


def disputes(scale: int) -> list[str]:
    return ["roll d20 vs 12", *["dispute 2", "ruling 2 success"] * (30 * scale)]


def large_cast(scale: int) -> list[str]:
    cast = [f"Orc{at}x" for at in range(30 * scale)]
    return [*(f"add {name} might=3" for name in cast), *(f"damage {name} 1" for name in cast * 10)]


def long_fight(scale: int) -> list[str]:
    """The first hit is entry 5, and each later one leaves the ogre with another number."""
    blows = [ACT, "act Ogre club on Ana", "heal Ana 30"] * (100 * scale)
    return ["new fight --system d20 --seed growth", *FIGHT, "note rain", f"{ACT} = 12 / 4", *blows]


RECORDING = "play"
"""Stands for recording the lines themselves."""
MISSING = "amend 5 act Ana sword -9:cover on Ogre --rejudge"
GROWING: list[tuple[str, Callable[[int], list[str]], list[str]]] = [
    ("300 secrets x 100 amendments", amended_secrets, ["export --gm", "verify"]),
    ("3,000 entries x 50 early amendments", early_amendments, ["verify"]),
    (
        "300 disputes and rulings on one entry",
        disputes,
        [RECORDING, "log", "explain 2", "verify", "export --format html"],
    ),
    ("300 characters x 3,000 entries", large_cast, ["export --format html"]),
    ("a fight of 3,000 entries", long_fight, [MISSING]),
]


def rows(folder: Path) -> Iterator[Row]:
    """A child's peak memory starts from its parent's, so this process builds and measures nothing itself."""
    yield from _refusals(Path(tempfile.mkdtemp(dir=folder, prefix="copy")))
    for at, (title, _, commands) in enumerate(GROWING):
        scratch = tempfile.mkdtemp(dir=folder, prefix="copy")
        probe = subprocess.run([sys.executable, __file__, scratch, str(at)], check=True, stdout=subprocess.PIPE)
        for command, line in zip(commands, probe.stdout.splitlines(), strict=True):
            small, large, small_size, large_size = map(float, line.split())
            detail, ratio = f"{large * 1e3:.0f} ms; a tenth of each takes {small * 1e3:.0f} ms", large / small
            yield f"`{command}`, {title}", detail, f"{ratio:.2f}x", f"at most {MOST_GROWTH}x", ratio <= MOST_GROWTH
            if command.startswith("export"):
                detail, ratio = (
                    f"{large_size / 1e6:.2f} MB; a tenth, {small_size / 1e6:.2f} MB",
                    large_size / small_size,
                )
                yield "Its size", detail, f"{ratio:.2f}x", f"at most {MOST_GROWTH}x", ratio <= MOST_GROWTH


def _probe(folder: Path, at: int) -> None:
    """Prints each command's seconds and characters at both sizes. The sizes take turns, and the best of five counts."""
    _, lines, commands = GROWING[at]
    books = {scale: folder / f"{scale}.db" for scale in (1, 10)}
    for scale, path in books.items():
        _recorded(path, lines(scale))
    for command in commands:
        if command == RECORDING:
            rounds = [[_recorded(folder / f"{scale}-{at}.db", lines(scale)) for scale in books] for at in range(5)]
        else:
            rounds = [[_timed(path, command) for path in books.values()] for _ in range(5)]
        (small, small_size), (large, large_size) = map(min, zip(*rounds, strict=True))
        print(small, large, small_size, large_size)


def _recorded(path: Path, lines: list[str]) -> tuple[float, int]:
    start = time.process_time()
    with rollbook.open_book(path) as book:
        for line in (START, *lines):
            book.run(line)
    return time.process_time() - start, 0


def _timed(path: Path, command: str) -> tuple[float, int]:
    """With the book's loading, and without Python's start, which would flatter the ratio."""
    copy = shutil.copy(path, path.with_suffix(".copy"))
    start = time.process_time()
    with rollbook.open_book(copy) as book:
        reply = book.run(command)
    return time.process_time() - start, len(reply.get("content", ""))


def _refusals(folder: Path) -> Iterator[Row]:
    program = [sys.executable, "-m", "rollbook", "--db", str(folder / "book.db")]
    for line in (START, "note rain"):
        subprocess.run([*program, *line.split()], check=True, capture_output=True)
    sheet = folder / "sheet.csv"
    sheet.write_text("name,might\nAna,1\n" + "Ana,1\n" * 800_000, "utf-8")
    refused = {
        "`odds roll d6! vs 1000000`": ["odds", "roll", "d6!", "vs", "1000000"],
        "A 4.8 MB sheet with a bad third row": ["add", "--file", str(sheet)],
        "1,200 nested `amend 2`": [*["amend", "2"] * 1200, "note", "snow"],
        "An unknown option of 9,000 letters": ["log", "--" + "x" * 9000],
    }
    for work, words in refused.items():
        seconds, memory, status, said = _run([*program, *words])
        is_plain = status in (1, 2) and len(said) < 500 and b"Error" not in said.removeprefix(b"Error")
        detail = f"{seconds:.2f} s, {memory:.0f} MB, {len(said):,} bytes of message, status {status}"
        holds = is_plain and seconds < MOST_SECONDS and memory < MOST_MB
        yield f"Refusing: {work}", detail, "", f"under {MOST_SECONDS} s, {MOST_MB} MB, one short message", holds


def _run(command: Sequence[str]) -> tuple[float, float, int, bytes]:
    """A command's seconds, peak memory in MB, exit status and output."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout
        said = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    memory = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, memory, process.returncode, said


if __name__ == "__main__":
    _probe(Path(sys.argv[1]), int(sys.argv[2]))

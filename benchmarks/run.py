"""Measures Rollbook beside its yardsticks, in one run, and prints a Markdown table. See docs/speed.md."""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

import growth
from evenings import CHECK

HERE = Path(__file__).parent
ROLLBOOK = str(Path(sys.executable).with_name("rollbook"))
GAMES = tuple(CHECK)
LONG_GAMES = ("athkri", "zuria")
"""Those that are also played to the full number of entries."""
TIMES_STOCK = {"load": 7, "verify": 2}
TIMES_IMPORTS = 1.2
Row = tuple[str, str, str, str, bool]
"""The work, what was measured, the ratio, its target, and whether that holds."""


def run(*command: str | Path) -> tuple[float, float]:
    """A command's seconds, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def ask(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def probe(*arguments: str | Path) -> Any:
    return ask(sys.executable, HERE / "probes.py", *arguments)


def at_most(work: str, detail: str, ratio: float, limit: float) -> Row:
    return work, detail, f"{ratio:.2f}x", f"at most {limit}x", ratio <= limit


def at_least(work: str, detail: str, ratio: float, limit: float) -> Row:
    return work, detail, f"{ratio:.2f}x", f"at least {limit}x", ratio >= limit


class Bench:
    def __init__(self, folder: Path, size: int, postgres: str | None, taps: int) -> None:
        self.folder, self.size, self.postgres, self.taps = folder, size, postgres, taps
        self._stock = (folder / "stock" / "bin" / "python", HERE / "stock.py", folder / f"stock-{size}.db", str(size))

    def prepare(self, parts: Collection[str]) -> None:
        """Make what those parts need, side by side, before anything is timed.

        A child's peak memory starts from its parent's, so this is all done in other processes.
        """
        needs = {
            "shell": (GAMES, ["1000-entries"]),
            "console": (LONG_GAMES, ["100-entries", f"{self.size}-entries"]),
            "stock": (GAMES, [f"{self.size}-events"]),
            "length": (LONG_GAMES, [f"{self.size // 10}-entries", f"{self.size}-entries"]),
        }
        wanted = [need for part, need in needs.items() if part in parts]
        with ThreadPoolExecutor(len(GAMES) + 1) as pool:
            jobs = [pool.submit(self._prepare_stock)] if "stock" in parts else []
            for game in GAMES:
                sizes = {size for games, sizes in wanted if game in games for size in sizes}
                if missing := [size for size in sizes if not (self.folder / f"{game}-{size}.count").exists()]:
                    jobs.append(pool.submit(probe, "built", self.folder, game, *missing))
            for job in jobs:
                job.result()

    def _prepare_stock(self) -> None:
        python, _, book, _ = self._stock
        if not Path(python).exists():
            run(sys.executable, "-m", "venv", self.folder / "stock")
            run(python, "-m", "pip", "install", "eventsourcing>=9.5,<9.6", "eventsourcing-sqlalchemy")
        if not Path(book).exists():
            run(*self._stock)

    def book(self, game: str, size: str) -> tuple[Path, int]:
        """A fresh copy of a built book, and its number of events."""
        path = self.folder / f"{game}-{size}.db"
        copy = Path(tempfile.mkdtemp(dir=self.folder, prefix="copy")) / path.name
        return Path(shutil.copy(path, copy)), int(path.with_suffix(".count").read_text())

    def shell(self) -> Iterator[Row]:
        commands: dict[str, Sequence[str | Path]] = {"": [sys.executable, "-c", "import sqlalchemy, click"]}
        commands["`rollbook --help`"] = [ROLLBOOK, "--help"]
        for game in GAMES:
            book = self.book(game, "1000-entries")[0]
            run(ROLLBOOK, "--db", book, "heal", "Ana", "9")
            commands[f"A shell check, 1,000 entries in, {game}"] = [ROLLBOOK, "--db", book, *CHECK[game].split()]
        rounds = [[run(*command)[0] for command in commands.values()] for _ in range(15)]
        yardstick, *ours = map(statistics.median, zip(*rounds, strict=True))
        for work, seconds in zip(list(commands)[1:], ours, strict=True):
            detail = f"{seconds * 1e3:.0f} ms; the imports {yardstick * 1e3:.0f} ms"
            yield at_most(work, detail, seconds / yardstick, 0.5 if "help" in work else TIMES_IMPORTS)

    def console(self) -> Iterator[Row]:
        for game in LONG_GAMES:
            books = (self.book(game, f"{entries}-entries")[0] for entries in (100, self.size))
            bare, short, long = (seconds * 1e3 for seconds in probe("entry", game, *books))
            yield at_most(f"A console entry, {game}", f"{short:.2f} ms; sqlite3 {bare:.2f} ms", short / bare, 5)
            yield at_most(
                f"The same, {self.size:,} entries in", f"{long:.2f} ms; 100 in, {short:.2f} ms", long / short, 1.2
            )

    def act(self) -> Iterator[Row]:
        bare, *ours = (seconds * 1e3 for seconds in probe("act", tempfile.mkdtemp(dir=self.folder, prefix="copy")))
        for sheet, each in zip(("an open", "a hidden"), ours, strict=True):
            yield at_most(f"An `act` on {sheet} sheet", f"{each:.2f} ms; sqlite3 {bare:.2f} ms", each / bare, 5)

    def stock(self) -> Iterator[Row]:
        books = {game: self.book(game, f"{self.size}-events") for game in GAMES}
        stock_rates, rates = [], defaultdict(list)
        for _ in range(5):
            stock_rates.append(self.size / ask(*self._stock))
            for game, (book, events) in books.items():
                for work in TIMES_STOCK:
                    rates[game, work].append(events / probe(work, book))
        theirs = max(stock_rates)
        for (game, work), found in rates.items():
            ours, title = max(found), "Loading" if work == "load" else "`verify` of"
            detail = f"{ours:,.0f} events/s; stock loads {theirs:,.0f}"
            yield at_least(f"{title} {self.size:,} events, {game}", detail, ours / theirs, TIMES_STOCK[work])

    def dice(self) -> Iterator[Row]:
        ours, theirs = (seconds * 1e6 for seconds in probe("dice"))
        yield at_most("Parsing and rolling `4d6kh3+2`", f"{ours:.0f} µs; d20 {theirs:.0f} µs", ours / theirs, 1)

    def length(self) -> Iterator[Row]:
        for game in LONG_GAMES:
            small, large = (self._whole_log(game, entries) for entries in (self.size // 10, self.size))
            for work, (seconds, memory) in large.items():
                detail = f"{seconds:.1f} s, {memory:.0f} MB; a tenth takes {small[work][0]:.1f} s"
                ratio = seconds / small[work][0]
                title = f"`{work}`, {self.size:,} entries, {game}"
                yield title, detail, f"{ratio:.2f}x", "at most 12x, 500 MB", ratio <= 12 and memory < 500

    def _whole_log(self, game: str, entries: int) -> dict[str, tuple[float, float]]:
        book = self.book(game, f"{entries}-entries")[0]
        export = book.with_suffix(".jsonl")
        return {
            "verify": run(ROLLBOOK, "--db", book, "verify"),
            "export": run(ROLLBOOK, "--db", book, "export", "--gm", "-o", export),
            "import": run(ROLLBOOK, "--db", book.with_suffix(".imported"), "import", export),
        }

    def growth(self) -> Iterator[Row]:
        return growth.rows(self.folder)

    def campaigns(self) -> Iterator[Row]:
        for work, ours, yardstick, theirs, limit in ask(sys.executable, HERE / "campaigns.py", self.folder):
            yield at_most(work, f"{ours * 1e3:,.1f} ms; {yardstick}, {theirs * 1e3:,.1f} ms", ours / theirs, limit)

    def phones(self) -> Iterator[Row]:
        found = ask(
            sys.executable, HERE / "phones.py", tempfile.mkdtemp(dir=self.folder, prefix="copy"), str(self.taps)
        )
        (short, long), bare = found["tables"], found["bare"] * 1e3
        for work, key, scale, unit in (
            ("The server's work for one entry, 30 phones, 3,000 entries in", "work", 1e3, "ms"),
            ("A phone's first load, 3,000 entries in", "load", 1e3, "ms"),
            ("Its size", "bytes", 1e-3, "kB"),
        ):
            detail = f"{long[key] * scale:.1f} {unit}; 300 in, {short[key] * scale:.1f} {unit}"
            yield at_most(work, detail, long[key] / short[key], 1.5)
        tap = long["tap"] * 1e3
        yield at_most(
            "From a tap to the result on 30 phones", f"{tap:.1f} ms; a bare broadcast {bare:.1f} ms", tap / bare, 5
        )

    def club(self) -> Iterator[Row]:
        if self.postgres is None:
            yield "20 tables on PostgreSQL", "not run: give --postgres", "", "at least 1x", False
            return
        rounds = [(self._tables(self.postgres, 1, 1000), self._tables(self.postgres, 20, 150)) for _ in range(3)]
        one, twenty = map(statistics.median, zip(*rounds, strict=True))
        yield at_least("20 tables on PostgreSQL", f"{twenty:,.0f} entries/s; one table {one:,.0f}", twenty / one, 1)

    def _tables(self, address: str, count: int, entries: int) -> float:
        command = [sys.executable, str(HERE / "probes.py"), "table", address, str(entries)]
        tables = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(count)]
        for word in (b"ready\n", b"done\n"):
            for table in tables:
                assert table.stdout and table.stdout.readline() == word
            for table in tables:
                assert table.stdin and os.write(table.stdin.fileno(), b"\n")
        spans = [json.loads(table.communicate()[0]) for table in tables]
        return float(count * entries / (max(end for _, end in spans) - min(start for start, _ in spans)))


def main() -> None:
    parts = ["shell", "console", "act", "stock", "dice", "length", "growth", "campaigns", "phones", "club"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--size", type=int, default=100_000, help="entries or events in a long session")
    parser.add_argument("--taps", type=int, default=60, help="rolls to time at each table of phones")
    parser.add_argument("--postgres", metavar="URL", help="a scratch database, which is left with the sessions in it")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the built books here for the next run")
    options = parser.parse_args()
    for package in ("cli", "domain", "infrastructure"):
        compileall.compile_dir(import_module(f"rollbook.{package}").__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = scratch
        bench = Bench(options.keep or Path(scratch), options.size, options.postgres, options.taps)
        bench.folder.mkdir(exist_ok=True)
        bench.prepare(options.only)
        print("| Work | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|")
        for part in options.only:
            for *cells, holds in getattr(bench, part)():
                print(f"| {' | '.join(cells)} | {'yes' if holds else 'no'} |", flush=True)
        for copy in bench.folder.glob("copy*"):
            shutil.rmtree(copy)


if __name__ == "__main__":
    main()

"""A tour that really plays: three short evenings, in a book of its own."""

import re
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from rollbook.cli.commands.hosting import take_over
from rollbook.cli.desk import Desk
from rollbook.cli.language import run_line
from rollbook.cli.options import Options
from rollbook.cli.reply import Reply
from rollbook.domain.language.line import is_blank, quote
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.reading import path_of

EVENINGS = files("rollbook.cli.demo") / "evenings"
EXPORTS = ("crypt.jsonl", "crypt.md", "crypt.csv", "crypt.html")


class Tour:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.lines: list[str] = []

    def heading(self, text: str) -> None:
        self.lines += ["", f"== {text}", ""]

    def run(self, line: str, shown: slice = slice(None)) -> Reply:
        reply = run_line(self.desk, line)
        self.lines += [f"> {line}", *list(reply.text())[shown]]
        return reply

    def play(self, script: str) -> None:
        for line in (EVENINGS / script).read_text("utf-8").splitlines():
            if not is_blank(line):
                self.run(line)


def demo(desk: Desk, folder: str | None) -> Reply:
    take_over(desk, "demo")
    home = path_of(folder) if folder else Path(tempfile.mkdtemp(prefix="rollbook-demo-"))
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        own = Desk(Options(db=f"{scratch}/demo.db"), remember=False)
        own.folder = Path(str(EVENINGS))
        try:
            tour = Tour(own)
            honest, doctored = _give(tour, home)
        finally:
            own.close()
    if not honest.ok or doctored.ok:
        raise Refusal("The demo's audits did not come out as they must. This copy of Rollbook is faulty.")
    fields = {"folder": str(home), "files": [str(home / name) for name in EXPORTS]}
    return Reply(
        lambda: fields | {"verify": honest.data(), "doctored": doctored.data(), "transcript": tour.lines},
        lambda: [*tour.lines[1:], *_what_next(home)],
    )


def _give(tour: Tour, home: Path) -> tuple[Reply, Reply]:
    tour.heading("Jaun Zuria, with Fate dice")
    tour.play("zuria.txt")
    tour.heading("Simbran, with the open d100")
    tour.play("simbran.txt")
    tour.heading("Athkri, with a poker deck")
    tour.play("athkri.txt")
    tour.heading("The evening, run again from its seed (its last lines)")
    tour.run("replay", shown=slice(-7, None))
    tour.heading("Exports for the players, and their audit")
    for name in EXPORTS:
        tour.run(f"export -o {quote(str(home / name))}")
    receipt = run_line(tour.desk, "receipt").data()["receipt"]
    honest = tour.run(f"verify {quote(str(home / EXPORTS[0]))} --receipt {receipt}")
    tour.heading("A copy in which someone turned a failure into a success")
    record = (home / EXPORTS[0]).read_text("utf-8")
    (home / "doctored.jsonl").write_text(re.sub('"outcome":"failure"', '"outcome":"success"', record, count=1), "utf-8")
    doctored = run_line(tour.desk, line := f"verify {quote(str(home / 'doctored.jsonl'))}")
    report = list(doctored.text())
    tour.lines += [f"> {line}", *report[:5], report[-1]]
    return honest, doctored


def _what_next(home: Path) -> Iterator[str]:
    yield from ("", "== What to type next", "")
    yield f"Open {home / 'crypt.html'} in a browser, to move through the evening."
    yield f"  rollbook --from {quote(str(home / EXPORTS[0]))} explain 7"
    yield "  rollbook play      starts your own evening; your book has not been touched"
    yield "  rollbook --help    lists every command"

"""`demo`: a tour that really plays: four short evenings, in a book of its own."""

import re
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from itertools import count
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError
from rollbook.domain.syntax.line import is_blank, quote
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.sources import Disk
from rollbook.infrastructure.present.json.results import Toured
from rollbook.infrastructure.present.text.lines import as_lines
from rollbook.infrastructure.results import Audited, Result

EVENINGS = files("rollbook.cli.demo") / "evenings"
FILES = ("crypt{}.jsonl", "crypt{}.md", "crypt{}.csv", "crypt{}.html", "doctored{}.jsonl", "demo{}.db")


class Tour:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.lines: list[str] = []

    def heading(self, text: str) -> None:
        self.lines += ["", f"== {text}", ""]

    def run(self, line: str, shown: slice = slice(None)) -> Result:
        result = run_line(self.workspace, line, Disk(Path(str(EVENINGS))))
        self.lines += [f"> {line}", *list(as_lines(result))[shown]]
        return result

    def play(self, script: str) -> None:
        for line in (EVENINGS / script).read_text("utf-8").splitlines():
            if not is_blank(line):
                self.run(line)


def demo(_: Workspace, folder: str | None) -> Toured:
    home = path_of(folder) if folder else Path(tempfile.mkdtemp(prefix="rollbook-demo-"))
    home.mkdir(parents=True, exist_ok=True)
    *exports, forgery, book = _free_names(home)
    with tempfile.TemporaryDirectory() as scratch:
        own = Workspace(Options(db=f"{scratch}/demo.db"), remember=False)
        try:
            tour = Tour(own)
            honest, doctored = _give(tour, exports, forgery)
            revealed = _fight(tour)
            run_line(own, ["backup", str(book.absolute())])
        finally:
            own.close()
    if not honest.ok or not revealed.ok or doctored.ok:
        raise InternalError("the demo's audits did not come out as they must")
    next_steps = tuple(_what_next(exports, book))
    return Toured(str(home), tuple(map(str, exports)), honest, doctored, tuple(tour.lines), next_steps)


def _free_names(home: Path) -> list[Path]:
    """An earlier tour's files are left alone, since someone may have played on in its book."""
    sets = ([home / name.format(f"-{number}" if number > 1 else "") for name in FILES] for number in count(1))
    return next(files for files in sets if not any(each.exists() for each in files))


def _give(tour: Tour, exports: list[Path], forgery: Path) -> tuple[Audited, Audited]:
    tour.heading(tr("Jaun Zuria, with Fate dice"))
    tour.play("zuria.txt")
    tour.heading(tr("Simbran, with the open d100"))
    tour.play("simbran.txt")
    tour.heading(tr("Athkri, with a poker deck"))
    tour.play("athkri.txt")
    tour.heading(tr("The evening, run again from its seed (its last lines)"))
    tour.run("replay", shown=slice(-7, None))
    tour.heading(tr("Exports for the players, and their audit"))
    for path in exports:
        tour.run(f"export -o {quote(str(path))}")
    receipt = looking.receipt(tour.workspace.app, tour.workspace.access()).receipt
    honest = tour.run(f"verify {quote(str(exports[0]))} --receipt {receipt}")
    tour.heading(tr("A copy in which someone turned a failure into a success"))
    record = exports[0].read_text("utf-8")
    forgery.write_text(re.sub('"outcome":"failure"', '"outcome":"success"', record, count=1), "utf-8")
    doctored = run_line(tour.workspace, line := f"verify {quote(str(forgery))}")
    report = list(as_lines(doctored))
    tour.lines += [f"> {line}", *report[:5], report[-1]]
    assert isinstance(honest, Audited) and isinstance(doctored, Audited)
    return honest, doctored


def _fight(tour: Tour) -> Audited:
    tour.heading(tr("Any other game: a d20 fight, with a monster whose sheet is hidden"))
    tour.play("d20.txt")
    tour.heading(tr("What the players saw of it, and their audit once the sheet is revealed"))
    tour.run("log --players 8-12")
    tour.run("reveal Troll")
    audit = tour.run("verify --players")
    assert isinstance(audit, Audited)
    return audit


def _what_next(exports: list[Path], book: Path) -> Iterator[str]:
    yield from ("", "== " + tr("What to type next"), "")
    yield tr("Open {file} in a browser, to move through the evening.", file=exports[-1])
    yield f"  rollbook --from {quote(str(exports[0]))} explain 7"
    yield tr("To open the Athkri evening on the GM's screen, where every command is a button:")
    yield f"  rollbook --db {quote(str(book))} --session crypt screen"
    yield tr("For an evening of your own:")
    yield "  " + tr("rollbook screen    runs it from a browser")
    yield "  " + tr("rollbook play      starts your own evening; your book has not been touched")
    yield "  " + tr("rollbook --help    lists every command")

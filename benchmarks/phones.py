"""Thirty seated phones, asking what the page asks. Usage: phones.py FOLDER TAPS prints its measurements as JSON."""

import asyncio
import json
import random
import secrets
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from pathlib import Path
from urllib.parse import urlencode

import msgspec

from evenings import ledger_of, open_workspace
from rollbook.domain.log.entry import Request
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.calls import open_calls
from rollbook.infrastructure.commands.interpreter import run_line

SEATS = range(1, 31)
SIZES = (300, 3000)
TAP = "check dex vs 12"
SETTLING = 0.05
"""Seconds in which every phone goes back to waiting."""


def secret_of(who: int) -> str:
    return f"{who:032x}"


def build(book: Path, entries: int) -> None:
    """A class at play: calls to all, rolls from the seats, and the GM's damage, notes and undos."""
    pick = random.Random(1)
    with closing(open_workspace(book)) as workspace:
        run_line(workspace, "new --system d20")
        run_line(workspace, f"add {' '.join(f'Kid{who}' for who in SEATS)} str=1 dex=2 ac=14 hp=30 sword=d8+@str")
        app, access, ledger = workspace.app, workspace.access("players"), ledger_of(workspace)

        def play(who: int, line: str) -> None:
            trial, receipt = app.try_line(access, secret_of(who), line), receipt_of(ledger.entries[-1])
            request = Request(secrets.token_hex(8), line, receipt, secrets.token_hex(32), trial.commitment, trial.plan)
            app.play_line(access, secret_of(who), request)

        for who in SEATS:
            app.take_seat(access, f"Kid{who}", secret_of(who), secrets.token_hex(8))
        while ledger.last < entries - 100:
            run_line(workspace, "ask check party dex vs 12")
            for number, call in open_calls(ledger):
                play(call.by, f"answer {number}")
            for who in pick.sample(SEATS, 6):
                play(who, "roll sword")
                run_line(workspace, f"damage Kid{who} d2")
            run_line(workspace, "note The bell rings.")
            run_line(workspace, "undo")
        while ledger.last < entries:
            play(pick.choice(SEATS), TAP)


class Line:
    """One connection, kept open as a browser keeps it."""

    def __init__(self, token: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._token, self._reader, self._writer = token, reader, writer

    async def ask(self, route: str, body: bytes = b"", **query: object) -> bytes:
        head = (
            f"{'POST' if body else 'GET'} /{self._token}/{route}?{urlencode(query | {'lang': 'en'})} HTTP/1.1\r\n"
            f"Host: table\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self._writer.write(head.encode() + body)
        headers = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        reply = await self._reader.readexactly(int(headers.split(b"content-length: ")[1].split()[0]))
        assert headers.split()[1] == b"200", reply
        return reply

    def close(self) -> None:
        self._writer.close()


class View(msgspec.Struct):
    session: str
    receipt: str


class Room:
    """A server, with a phone waiting at each seat."""

    def __init__(self, book: Path | None) -> None:
        command = [sys.executable, str(Path(__file__).with_name("sites.py")), *([str(book)] if book else [])]
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._port, self._token = self._server.stdout.readline().split()
        self._lines: list[Line] = []
        self._arrivals: asyncio.Queue[float] = asyncio.Queue()
        self._is_bare, self.view, self.last_reply = book is None, View("", ""), b""

    async def __aenter__(self) -> "Room":
        self._tapping = await self._connect()
        if not self._is_bare:
            self.view = msgspec.json.decode(await self._tapping.ask("view"), type=View)
        self._phones = [asyncio.create_task(self._follow(await self._connect(), who)) for who in SEATS]
        await asyncio.sleep(10 * SETTLING)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._is_bare:
            await self.broadcast(msgspec.json.encode(self.view), again=False)
        for phone in self._phones:
            phone.cancel()
        for line in self._lines:
            line.close()
        self._server.communicate()

    def work_so_far(self) -> float:
        print(file=self._server.stdin, flush=True)
        return float(self._server.stdout.readline())

    async def tap(self, who: int) -> float:
        start = time.perf_counter()
        sent = {"session": self.view.session, "secret": secret_of(who), "line": TAP}
        tried = json.loads(await self._tapping.ask("try", json.dumps(sent).encode()))
        sent |= {"id": secrets.token_hex(8), "receipt": self.view.receipt, "bits": secrets.token_hex(32)}
        sent |= {"plan": tried["plan"], "commitment": tried["commitment"]}
        await self._tapping.ask("play", json.dumps(sent).encode())
        return await self._last_arrival() - start

    async def broadcast(self, body: bytes, *, again: bool = True) -> float:
        start, self._goes_on = time.perf_counter(), again
        await self._tapping.ask("play", body)
        return await self._last_arrival() - start

    async def first_load(self) -> tuple[float, int]:
        start = time.perf_counter()
        with closing(await self._connect()) as line:
            page = await line.ask("")
            view = await line.ask("view", session=self.view.session, shown=self.view.receipt, who=0)
        return time.perf_counter() - start, len(page) + len(view)

    async def _connect(self) -> Line:
        self._lines.append(Line(self._token, *await asyncio.open_connection("127.0.0.1", int(self._port))))
        return self._lines[-1]

    async def _follow(self, line: Line, who: int) -> None:
        view, self._goes_on = self.view, True
        while self._goes_on:
            known = view.receipt
            self.last_reply = await line.ask("view", session=view.session, after=known, shown=known, who=who, wait=8)
            self.view = view = msgspec.json.decode(self.last_reply, type=View)
            if self._is_bare or view.receipt != known:
                self._arrivals.put_nowait(time.perf_counter())

    async def _last_arrival(self) -> float:
        async with asyncio.timeout(30):
            last = max([await self._arrivals.get() for _ in SEATS])
        await asyncio.sleep(SETTLING)
        return last


async def measured(books: list[Path], taps: int) -> dict[str, object]:
    """Medians, with the rooms taken in turns. Each first load follows an entry, so none is served as the last was."""
    found: list[dict[str, list[float]]] = [defaultdict(list) for _ in books]
    broadcasts = []
    async with AsyncExitStack() as stack:
        *rooms, bare = [await stack.enter_async_context(room) for room in [Room(book) for book in (*books, None)]]
        for room in rooms:
            await room.tap(SEATS[0])
            await room.first_load()
        for turn in range(taps):
            for room, figures in zip(rooms, found, strict=True):
                before = room.work_so_far()
                figures["tap"].append(await room.tap(SEATS[turn % len(SEATS)]))
                figures["work"].append(room.work_so_far() - before)
                for name, figure in zip(("load", "bytes"), await room.first_load(), strict=True):
                    figures[name].append(figure)
            broadcasts.append(await bare.broadcast(rooms[-1].last_reply))
    tables = [{name: statistics.median(each) for name, each in figures.items()} for figures in found]
    return {"tables": tables, "bare": statistics.median(broadcasts)}


def main(folder: str, taps: str) -> None:
    books = [Path(folder, f"class-{size}.db") for size in SIZES]
    for book, size in zip(books, SIZES, strict=True):
        build(book, size)
    print(json.dumps(asyncio.run(measured(books, int(taps)))))


if __name__ == "__main__":
    main(*sys.argv[1:])

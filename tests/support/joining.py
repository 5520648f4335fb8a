"""`join`'s own logic, wired straight to the real site, with a clock that is only pretended."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from rollbook.domain.games.shipped import shipped_games
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.joining.address import Address
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.notices import Alarm, Arrived, Remark
from rollbook.infrastructure.joining.record import save
from rollbook.infrastructure.joining.seat import Seat
from rollbook.infrastructure.joining.transport import Reply, Unanswered
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.logformat.codec import codec_for
from rollbook.infrastructure.web.players.limits import Limits, Rate
from rollbook.infrastructure.web.players.site import PlayersSite

CODEC = codec_for(shipped_games())
_NO_LIMIT = Rate(10**9, 10**9, 100)


class Host:
    """The site on a book of its own opening, as in another process. It is started by the first request."""

    def __init__(self, location="book.db", **options):
        self.location, self.options, self.site, self.loop = str(location), options, None, asyncio.new_event_loop()
        self.time = 0.0
        self.thread = ThreadPoolExecutor(1)  # Once Playwright has started, its loop holds the main thread.

    def start(self):
        if self.site is None:
            self.app = Rollbook(self.location)
            options = {"play": True, "limits": Limits(_NO_LIMIT, _NO_LIMIT), **self.options}
            self.site = PlayersSite(self.app, Access(self.app.listings()[-1]), **options)
        return self.site

    def kill(self):
        """All that it held in memory is lost."""
        if self.site:
            self.site.stop()
            self.app.close()
        self.site = None

    def close(self):
        self.kill()
        self.thread.shutdown()
        self.loop.close()

    def answer(self, path, body):
        route, _, query = path.partition("?")
        query = "&".join(part for part in query.split("&") if not part.startswith("wait="))
        scope = {
            "type": "http",
            "method": "POST" if body else "GET",
            "path": route,
            "query_string": query.encode(),
            "headers": [(b"content-type", b"application/json")],
        }
        sent = []

        async def receive():
            return {"type": "http.request", "body": body or b""}

        async def send(message):
            sent.append(message)

        self.thread.submit(self.loop.run_until_complete, self.start()(scope, receive, send)).result()
        start, *parts = sent
        waiting = dict(start["headers"]).get(b"retry-after", b"").decode()
        return Reply(start["status"], b"".join(part["body"] for part in parts), waiting)


class Wire:
    """`meddle(route, fields, forward)` stands between the two. `forward()` asks the site, and takes other fields."""

    def __init__(self, host):
        self.host, self.meddle, self.played = host, None, []
        self.address = Address(False, "table.invalid", 80, f"/{host.start().token}/")

    def now(self):
        return self.host.time

    def sleep(self, seconds):
        self.host.time += seconds

    def send(self, route, body, wait):
        def forward(fields=None):
            return self.host.answer(self.address.path + route, json.dumps(fields).encode() if fields else body)

        name, fields = route.partition("?")[0], json.loads(body) if body else {}
        if name == "play":
            self.played.append(fields)
        return self.meddle(name, fields, forward) if self.meddle else forward()


def silence():
    raise Unanswered("No answer.")


def reply(status=200, retry_after="", **fields):
    return Reply(status, json.dumps(fields).encode(), retry_after)


def changed(answer, **fields):
    return reply(answer.status, **json.loads(answer.body) | fields)


class Player:
    """One run of `join`. Another with the same memory is the same user's."""

    def __init__(self, host, name=None, memory=None, meddle=None):
        self.host, self.name, self.memory, self.notices = host, name, memory or Memory(None), []
        self.wire = Wire(host)
        self.wire.meddle = meddle
        self.watcher = Watcher(self.wire, CODEC, self.memory, name, self.notices.append)
        self.seat = Seat(self.watcher)
        self.watcher.begin()
        if name:
            self.seat.take()
        self.watcher.tell_news()
        self.seat.resend()

    def again(self):
        return Player(self.host, self.name, self.memory)

    def on(self, route, meddle):
        """Meddle with one route alone, as `meddle(fields, forward)`."""
        self.wire.meddle = lambda name, fields, forward: meddle(fields, forward) if name == route else forward()

    def play(self, line):
        played = self.seat.play(line)
        self.watcher.tell_news()
        return played

    def caught_up(self):
        self.watcher.catch_up()
        return self

    def saved(self, name="saved.jsonl"):
        return save(self.watcher, name).file

    @property
    def witness(self):
        return self.watcher.witnessing.statement(self.watcher.copies)

    @property
    def alarms(self):
        return [each.text for each in self.notices if isinstance(each, Alarm)]

    @property
    def remarks(self):
        return [each.text for each in self.notices if isinstance(each, Remark)]

    @property
    def arrived(self):
        return [each for each in self.notices if isinstance(each, Arrived)]


class Room(Host):
    """A host, with the players who come to it."""

    def __init__(self, location="book.db", **options):
        super().__init__(location, **options)
        self.memories = []

    def join(self, name=None, **options):
        self.memories.append(Memory(None))
        return Player(self, name, self.memories[-1], **options)

    def close(self):
        for memory in self.memories:
            memory.close()
        super().close()

    def serve_instead(self, lines):
        """What stands in for the site's news: a log of the GM's own making."""
        records = [json.dumps(line) for line in lines]
        return lambda fields, forward: changed(forward(), after=0, records=records, more=False)

"""One reader's long work holds up nobody else's."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

from rollbook.infrastructure.application.page import TAIL, PlayersPages
from rollbook.infrastructure.web.shared.worker import Worker
from support.serving import hosting, port_of


def test_a_job_waits_for_one_of_each_other_queue_and_not_for_all():
    worker, started, gate, done = Worker(), threading.Event(), threading.Event(), []

    async def queue_up():
        jobs = [worker.do(lambda: (started.set(), gate.wait()))]
        started.wait()
        jobs += [worker.do(partial(done.append, job), queue=job[0]) for job in ("a1", "a2", "a3", "b1", "c1", "b2")]
        worker.retire()
        gate.set()
        await asyncio.gather(*jobs)

    with ThreadPoolExecutor(1) as thread:  # Once Playwright has started, its loop holds the main thread.
        thread.submit(asyncio.run, queue_up()).result()
    assert done == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_the_first_releases_stream_gives_every_entry_but_tells_a_few_at_a_time(table, monkeypatch):
    def counted(self, access, numbers):
        steps.append(len(numbers))
        return tell(self, access, numbers)

    steps, tell = [], PlayersPages.entries
    monkeypatch.setattr(PlayersPages, "entries", counted)
    table.given("new night --system dice", "roll d6 --times 75")
    with hosting() as url, closing(HTTPConnection("127.0.0.1", port_of(url), timeout=60)) as connection:
        connection.request("GET", f"{urlsplit(url).path}events")
        with connection.getresponse() as events:
            first = json.loads(next(line for line in events if line.startswith(b"data:"))[5:])
    assert [number for number, _ in first["entries"]] == list(range(1, 77))
    assert len(first["records"]) == 76
    assert max(steps) <= TAIL

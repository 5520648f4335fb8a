"""One reader's long work holds up nobody else's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rollbook.infrastructure.web.shared.worker import Worker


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

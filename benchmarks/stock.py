"""The stock stack: a plain aggregate on eventsourcing-sqlalchemy. It runs in an environment of its own.

Usage: stock.py BOOK EVENTS stores that many events if the book is new, then prints the seconds to load them.
"""

import sys
import time
from pathlib import Path
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Evening(Aggregate):
    def __init__(self) -> None:
        self.totals: dict[str, int] = {}

    @staticmethod
    def create_id() -> UUID:
        return uuid5(NAMESPACE_URL, "evening")

    @event("Rolled")
    def roll(self, who: str, faces: list[int], total: int, outcome: str) -> None:
        self.totals[who] = total


def main(book: Path, events: int) -> None:
    is_new = not book.exists()
    settings = {"PERSISTENCE_MODULE": "eventsourcing_sqlalchemy", "SQLALCHEMY_URL": f"sqlite:///{book}"}
    application: Application[UUID] = Application(settings)
    if is_new:
        evening = Evening()
        for number in range(events - 1):
            evening.roll("Ana", [3, 5, 9], number % 20, "success")
        application.save(evening)
    start = time.perf_counter()
    assert application.repository.get(Evening.create_id()).version == events
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))

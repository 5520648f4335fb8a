"""The library: an ordinary `eventsourcing` aggregate, in a stream of its own beside the sessions'.

It needs no table of its own, so a book of any release gains one when something is first added.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from eventsourcing.application import AggregateNotFoundError, Application, Repository
from eventsourcing.domain import BaseAggregate, CanInitAggregate, CanMutateAggregate, OriginatorVersionError, event
from eventsourcing.persistence import ApplicationRecorder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import json

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.prepared import Item, Shelf
from rollbook.infrastructure.storage.recorder import Recorder

STREAM = "library"


@dataclass(frozen=True, kw_only=True)
class _Happened(CanMutateAggregate[str]):
    originator_id: str
    originator_version: int
    timestamp: datetime


class Library(BaseAggregate[str]):
    TOPIC = "library/1"

    @dataclass(frozen=True, kw_only=True)
    class Event(_Happened):
        TOPIC = "library.event/1"

    @dataclass(frozen=True, kw_only=True)
    class Opened(Event, CanInitAggregate[str]):
        TOPIC = "library.opened/1"
        originator_topic: str

    @dataclass(frozen=True, kw_only=True)
    class Added(Event):
        TOPIC = "library.added/1"
        items: dict[str, str]

    @dataclass(frozen=True, kw_only=True)
    class Removed(Event):
        TOPIC = "library.removed/1"
        keys: list[str]

    @staticmethod
    def create_id() -> str:
        return STREAM

    @event(Opened)
    def __init__(self) -> None:
        self.items: dict[str, str] = {}

    @event(Added)
    def add(self, items: dict[str, str]) -> None:
        self.items = self.items | items

    @event(Removed)
    def remove(self, keys: list[str]) -> None:
        self.items = {key: item for key, item in self.items.items() if key not in keys}


class _ClosedMapper(Mapper[str]):
    """No stored name is ever imported."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        if stored_event.topic not in (Library.Opened.TOPIC, Library.Added.TOPIC, Library.Removed.TOPIC):
            raise ValueError(stored_event.topic)
        happened = super().to_domain_event(stored_event)
        if getattr(happened, "originator_topic", Library.TOPIC) != Library.TOPIC:
            raise ValueError(stored_event.topic)
        return happened


class Librarian(Application[str]):
    def __init__(self, recorder: Recorder) -> None:
        self._book = recorder
        super().__init__()

    def shelf(self) -> Shelf:
        return Shelf(self._library(self.repository).items)

    def add(self, items: Iterable[Item]) -> list[str]:
        """Gives the names of those that replace a different one. What is there already is not stored again."""
        given = {each.key: each for each in items}
        with self._changing() as library:
            texts = {key: json.encode(each).decode() for key, each in given.items()}
            fresh = {key: text for key, text in texts.items() if library.items.get(key) != text}
            replaced = [given[key].name for key in fresh if key in library.items]
            if fresh:
                library.add(fresh)
        return replaced

    def remove(self, items: Iterable[Item]) -> None:
        with self._changing() as library:
            library.remove([each.key for each in items])

    @contextmanager
    def _changing(self) -> Iterator[Library]:
        """It is read afresh, so that a change that fails never reaches the cache."""
        with self._book.database.transaction(STREAM):
            library = self._library(Repository(self.events))
            yield library
            if library.pending_events:
                self.save(library)

    def _library(self, repository: Repository[str]) -> Library:
        try:
            library: Library = repository.get(STREAM)
        except AggregateNotFoundError:
            return Library()
        except (ValueError, TypeError, AttributeError, OriginatorVersionError):
            raise Refusal(tr("The library is damaged. Put a backup in the book's place with: restore FILE")) from None
        return library

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[str]:
        return _ClosedMapper(self.construct_transcoder())

    def construct_recorder(self) -> ApplicationRecorder:
        return self._book

    def construct_repository(self) -> Repository[str]:
        return Repository(self.events, cache_maxsize=1, deepcopy_from_cache=False)

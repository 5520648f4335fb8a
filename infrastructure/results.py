"""What the application gives back. Each is frozen, and holds nothing that later entries can change."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.state import AnyTable
from rollbook.domain.views.entries import EntryView
from rollbook.infrastructure.logformat.listings import Listing

if TYPE_CHECKING:
    from rollbook.domain.log.corrections.rejudge import ChangedResult
    from rollbook.domain.odds.chances import Odds
    from rollbook.domain.protocol.game import AnyGame
    from rollbook.domain.table.prepared import Item
    from rollbook.domain.views.class_report import Markbook
    from rollbook.domain.views.differences import Shift
    from rollbook.domain.views.explanation import Section
    from rollbook.domain.views.luck import LuckReport
    from rollbook.domain.views.sheets import Sheet
    from rollbook.domain.views.table import TableView
    from rollbook.infrastructure.audit.replay import Finding
    from rollbook.infrastructure.audit.report import Report


MOST_LISTED = 12


class Result(Value, kw_only=True):
    warnings: tuple[str, ...] = ()
    secret: bool = False
    """Whether the answer to a question tells anything that is kept from the players."""

    @property
    def ok(self) -> bool:
        """False for an audit or a replay that fails."""
        return True


class SheetChange(Value):
    """One thing that a correction leaves otherwise on a sheet, or on the table."""

    who: str
    thing: str
    was: object
    now: object
    text: str


class ChangeView(Value):
    change: ChangedResult
    text: str


class Recorded(Result):
    session: Listing
    entry: EntryView
    hash: str | None = None
    """Given in full at a session's start and end."""
    keep_receipt: bool = False
    changes: tuple[ChangeView, ...] = ()
    sheets: tuple[SheetChange, ...] | None = None
    """Of a correction."""
    evidence: Evidence | None = None
    each: tuple[Recorded, ...] = ()
    """Every entry of a line for several. `entry` is then the last."""

    @property
    def number(self) -> int:
        return self.entry.number


class State(Result):
    session: str
    table: TableView
    """If one character was asked for, it has only them and their calls."""
    sheets: tuple[Sheet, ...]
    """Those that were asked for."""


class Overview(Value):
    """What a console shows unasked."""

    session: Listing
    title: str
    last: int
    receipt: str
    ended: bool
    overviews: tuple[str, ...]
    news: tuple[EntryView, ...]


class Log(Result):
    session: str
    entries: tuple[EntryView, ...]


class Explanation(Result):
    entry: EntryView
    sections: tuple[Section, ...]


class HistoryStep(Value):
    entry: EntryView
    shift: Shift
    text: str


class History(Result):
    who: str
    steps: tuple[HistoryStep, ...]


class Luck(Result):
    report: LuckReport


class ClassReport(Result):
    report: Markbook
    file: str | None = None
    """Where it was saved, if it was."""
    content: bytes | None = None
    """Its CSV or page, where one was asked for and no file was named."""


class Chances(Result):
    odds: Odds
    each: tuple[tuple[str, Odds], ...] = ()
    """By name, for a line for several. `odds` is then the last."""


class WhatIf(Result):
    changes: tuple[ChangeView, ...]
    sheets: tuple[SheetChange, ...]
    evening: str = ""
    """The one that was played again, if it has ended."""


class ReceiptFor(Result):
    session: str
    entry: int
    receipt: str
    hash: str


class ReplayVerdict(Value):
    first_bad: Finding | None
    from_seed: bool
    text: str


class ReplayStep(Value):
    entry: int
    text: str
    problems: tuple[str, ...]
    sealed: bool
    table: AnyTable


class Replayed(Result):
    verdict: ReplayVerdict
    game: AnyGame
    steps: tuple[ReplayStep, ...] = ()
    state: State | None = None

    @property
    def ok(self) -> bool:
        return self.verdict.first_bad is None


class Evidence(Value):
    """What is shown when an entry is disputed."""

    replay: ReplayVerdict | None
    """None if the book could not be read again after the dispute was recorded."""
    explanation: Explanation
    can_overturn: bool


class Audited(Result):
    reports: tuple[Report, ...]
    as_campaign: bool

    @property
    def ok(self) -> bool:
        return all(report.ok for report in self.reports)


class Summary(Result):
    listing: Listing
    entries: int
    link: str
    ended: bool


class CampaignRow(Value):
    summary: Summary
    current: bool
    campaign: str
    evening: int
    after: str | None
    title: str
    language: str | None


class SessionList(Result):
    rows: tuple[CampaignRow, ...]
    book: str | None = None
    """Where it is. None for the sessions of an export."""


class Exported(Result):
    format: str
    gm: bool
    entries: int
    receipt: str
    file: str | None = None
    content: bytes | None = None
    """Given when no file was named."""
    story: bool = False


class ImportedSession(Value):
    listing: Listing
    added: int
    entries: int
    ended: bool


class LogCounts(Value):
    """What was new in another tool's log."""

    tool: str
    messages: int
    rolls: int
    sealed: int
    unread: Sequence[str]


class Imported(Result):
    sessions: tuple[ImportedSession, ...]
    log: LogCounts | None = None


class Posted(Result):
    """How a campaign's chat stands."""

    status: Literal["none", "on", "gone"]
    waiting: int = 0
    problem: str = ""
    story: bool = False
    """Whether the story was just sent."""


class BackedUp(Result):
    file: str
    sessions: int


class Restored(Result):
    file: str
    book: str
    sessions: int
    kept: str | None
    """Where the book that was replaced now is, if there was one."""


class NeedsConfirmation(Refusal):
    """To go ahead, add `--rejudge` if that is the reason. For any other, submit it again with `last` as expected."""

    def __init__(
        self,
        reason: Literal["rejudge", "undo", "end", "reveal"],
        session: str,
        last: int,
        changes: tuple[ChangeView, ...] = (),
        undoes: tuple[EntryView, ...] = (),
        ends: str = "",
    ) -> None:
        super().__init__(_would_change(changes) if reason == "rejudge" else tr("Left as it was. Nothing was written."))
        self.reason, self.session, self.last, self.changes, self.undoes = reason, session, last, changes, undoes
        self.ends = ends
        """What ending or revealing would do, in words."""


def _would_change(changes: tuple[ChangeView, ...]) -> str:
    texts = [change.text for change in changes[:MOST_LISTED]]
    if len(changes) > MOST_LISTED:
        texts.append(tr("and {count} more", count=len(changes) - MOST_LISTED))
    return tr("That would change later results: {changes}. To go ahead, add --rejudge.", changes="; ".join(texts))


class Invitation(Result):
    who: int
    name: str
    code: str


class Shelved(Result):
    """Some of what the library holds."""

    how: Literal["added", "found", "shown", "removed"]
    items: tuple[Item, ...]
    unused: tuple[str, ...] = ()
    """What a file held that could not be played."""

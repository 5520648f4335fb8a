"""Running a session again from its seed, for `replay` and for a dispute."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Entry
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.unopened import unopened
from rollbook.infrastructure.application import queries
from rollbook.infrastructure.audit.checks import check_chain
from rollbook.infrastructure.audit.replay import Finding, Replay
from rollbook.infrastructure.logformat.codec import Codec
from rollbook.infrastructure.logformat.stored import INCONSISTENT, StoredSession
from rollbook.infrastructure.results import Replayed, ReplayStep, ReplayVerdict


def replayed(codec: Codec, name: str, stored: StoredSession, to: int | None) -> Replayed:
    replay, broken, steps = _begin(codec, stored, to), check_chain(stored), []
    for entry in islice(replay, to):
        assert replay.ledger is not None
        problems = tuple(each.problem for each in broken + replay.findings if each.entry == entry.number)
        steps.append(
            ReplayStep(entry.number, _text(replay, entry), problems, entry.has_closed_seal, replay.ledger.table)
        )
    verdict = _verdict(replay, broken, to)
    if replay.ledger is None:
        raise Refusal(verdict.text)
    return Replayed(verdict, replay.ledger.game, tuple(steps), queries.state(name, replay.ledger))


def verdict_up_to(codec: Codec, stored: StoredSession, to: int) -> ReplayVerdict:
    replay = _begin(codec, stored, to)
    deque(islice(replay, to), maxlen=0)
    return _verdict(replay, check_chain(stored), to)


def _begin(codec: Codec, stored: StoredSession, to: int | None) -> Replay:
    if to is not None and not 1 <= to <= len(stored.entries):
        raise Refusal(
            tr("There is no entry {number}. The log runs from 1 to {last}.", number=to, last=len(stored.entries))
        )
    return Replay(codec, stored)


def _text(replay: Replay, entry: Entry) -> str:
    """Once the log has broken the rules, an entry may make no sense, and is then shown as typed."""
    assert replay.ledger is not None
    with suppress(*(INCONSISTENT if replay.findings else ())):
        return str(Teller(replay.ledger).tell(entry).line)
    return entry.said.line


def _verdict(replay: Replay, broken: Sequence[Finding], to: int | None) -> ReplayVerdict:
    findings = [each for each in (*broken, *replay.findings) if to is None or (each.entry or 0) <= to]
    from_seed = replay.seeds.table is not None
    if bad := min(findings, key=lambda each: each.entry or 0, default=None):
        text = tr("MISMATCH with the record, first at entry {entry}: {problem}.", entry=bad.entry, problem=bad.problem)
        return ReplayVerdict(bad, from_seed, text)
    entries = replay.ledger.entries if replay.ledger else ()
    if from_seed:
        text = tr("Replayed entries 1 to {last} from the seed: every result matches the record.", last=len(entries))
    else:
        text = tr(
            "Replayed entries 1 to {last} on the recorded faces, as the seed is not yet revealed: "
            "every result matches the record.",
            last=len(entries),
        )
    closed = unopened(entries)
    if sealed := len(closed.secrets + closed.on_sheets):
        text += " " + tr("Sealed, and so unchecked: {count}.", count=sealed)
    return ReplayVerdict(None, from_seed, text)

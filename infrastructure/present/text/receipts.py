"""The receipts that an audit matched, and what a phone witnessed."""

from collections.abc import Iterator

from rollbook.domain.kernel.messages import tr, trn
from rollbook.infrastructure.audit.report import Report

_MOST_LISTED = 12
"""A phone keeps a receipt for every entry."""


def matched_lines(report: Report) -> list[str]:
    matched = [each for each in report.receipts_given if each.verdict == "matches"]
    if len(matched) <= _MOST_LISTED:
        return [each.text for each in matched]
    latest = max(matched, key=lambda each: each.entry or 0)
    return [latest.text, trn("{count} earlier one matches too", "{count} earlier ones match too", len(matched) - 1)]


def of_several_evenings(report: Report) -> str | None:
    """In a few words, where some receipts match and all the rest are other evenings'."""
    verdicts = [each.verdict for each in report.receipts_given]
    if {*verdicts} != {"matches", "other_evening"}:
        return None
    here, elsewhere = verdicts.count("matches"), verdicts.count("other_evening")
    matching = tr("{count} match", count=here) if here > 1 else tr("1 matches")
    others = (
        tr("{count} are from other evenings", count=elsewhere) if elsewhere > 1 else tr("1 is from another evening")
    )
    return f"{matching}; {others}"


def witness_lines(report: Report) -> Iterator[str]:
    if report.witness is None:
        return
    if report.witness.unrecorded:
        yield tr("Sent from the phone and never seen recorded: a possible re-roll, not proof of one")
    for each in report.witness.unrecorded:
        if each.after:
            text = tr("{line}  (sent {time}, after {receipt})", line=each.line, time=each.sent, receipt=each.after)
        else:
            text = tr("{line}  (sent {time})", line=each.line, time=each.sent)
        yield f"  {_shown(text)}"
    if report.witness.warnings:
        yield tr("The phone's warnings")
    yield from (f"  {_shown(warning)}" for warning in report.witness.warnings)


def _shown(text: str) -> str:
    """Anyone can write a witness line, so it may neither steer the terminal nor start a line of the report."""
    return "".join(letter if letter.isprintable() else " " for letter in text)

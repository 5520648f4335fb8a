"""The verdicts on receipts, as an audit reports them."""

from typing import assert_never

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.audit.replay import Finding
from rollbook.infrastructure.audit.verdicts import Judged, Verdict


class ReceiptGiven(Value):
    receipt: str
    matches: int | None
    verdict: Verdict
    evening: str | None
    entry: int | None
    text: str


def receipt_given(judged: Judged) -> ReceiptGiven:
    evening = judged.evening.name if judged.evening else None
    return ReceiptGiven(judged.receipt.text, judged.matches, judged.verdict, evening, judged.entry, _sentence(judged))


def receipt_finding(judged: Judged) -> Finding:
    """Only a receipt that may be this record's own puts one of its entries in doubt."""
    is_elsewhere = judged.verdict in ("slip", "other_evening", "earlier_changed")
    return Finding("receipts", None if is_elsewhere else judged.receipt.entry, _sentence(judged))


def _sentence(judged: Judged) -> str:
    receipt, entry = judged.receipt.text, judged.entry
    evening = judged.evening.name if judged.evening else ""
    match judged.verdict:
        case "matches":
            return tr("{receipt} matches entry {entry} of {evening}", receipt=receipt, entry=entry, evening=evening)
        case "slip":
            return _slip(judged, evening)
        case "other_evening" if evening:
            return tr(
                "{receipt} is another evening's: it matches entry {entry} of {evening}. Check it there, with --session",
                receipt=receipt,
                entry=entry,
                evening=evening,
            )
        case "other_evening" if entry is None:
            return tr(
                "{receipt} seems to be another evening's. Check it against that evening's record", receipt=receipt
            )
        case "other_evening":
            return tr(
                "{receipt} is another evening's: it closes the evening before. Check it against that evening's record",
                receipt=receipt,
            )
        case "other_session":
            return tr(
                "{receipt} is not from this record. It is another evening's, "
                "or if it was given out on this one, the record was changed",
                receipt=receipt,
            )
        case "past_end":
            return tr(
                "{receipt} is past the end of this log: entries are missing, or it is from another session",
                receipt=receipt,
            )
        case "changed":
            return _changed(judged, evening)
        case "earlier_changed":
            return tr(
                "{receipt} fits entry {entry} of {evening}, but an earlier evening, {altered}, was changed",
                receipt=receipt,
                entry=entry,
                evening=evening,
                altered=judged.altered.name if judged.altered else "",
            )
        case _:
            assert_never(judged.verdict)


def _slip(judged: Judged, evening: str) -> str:
    if judged.meant is None:
        return tr(
            "{receipt} is likely a typing slip: no receipt is spelt like that. Copy it again",
            receipt=judged.receipt.text,
        )
    return tr(
        "{receipt} is likely a typing slip: entry {entry} of {evening} has {meant}. Copy it again",
        receipt=judged.receipt.text,
        entry=judged.entry,
        evening=evening,
        meant=judged.meant,
    )


def _changed(judged: Judged, evening: str) -> str:
    receipt = judged.receipt.text
    if evening:
        return tr(
            "{receipt} does not match: {evening} was changed, at entry {entry} or before",
            receipt=receipt,
            evening=evening,
            entry=judged.entry,
        )
    if judged.receipt.entry is None:
        return tr("{receipt} matches no entry: the log was changed, or it is from another session", receipt=receipt)
    return tr(
        "{receipt} does not match: that entry or an earlier one was changed, or it is from another session",
        receipt=receipt,
    )

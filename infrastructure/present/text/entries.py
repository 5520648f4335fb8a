"""An entry just recorded, its explanation, and the question before one that is hard to take back."""

from collections.abc import Iterator

from rollbook.domain.kernel.messages import tr, trn
from rollbook.infrastructure.results import MOST_LISTED, Explanation, NeedsConfirmation, Recorded, WhatIf

UNDER = " " * 5
"""The margin of a line that belongs to the entry above it."""


def recorded_lines(recorded: Recorded) -> Iterator[str]:
    if recorded.each:
        yield from (line for one in recorded.each for line in recorded_lines(one))
        return
    yield from recorded.entry.numbered_lines
    yield from (UNDER + change.text for change in recorded.changes)
    yield from (UNDER + change.text for change in recorded.sheets or ())
    if recorded.keep_receipt:
        yield UNDER + tr("receipt {receipt}, for the players to keep", receipt=recorded.entry.receipt)
    if recorded.hash:
        yield UNDER + tr("hash {hash}", hash=recorded.hash)
    if evidence := recorded.evidence:
        if evidence.replay:
            yield evidence.replay.text
        yield from explanation_lines(evidence.explanation)
        entry = recorded.entry.logged.subject
        if evidence.can_overturn:
            yield tr("To close the dispute: ruling {entry} stands, or success, or failure", entry=entry)
        else:
            yield tr("To close the dispute: ruling {entry} stands", entry=entry)


def whatif_lines(whatif: WhatIf) -> Iterator[str]:
    yield from (change.text for change in whatif.changes)
    if whatif.sheets:
        yield (
            tr("How {name} would have ended:", name=whatif.evening)
            if whatif.evening
            else tr("How things would stand now:")
        )
        yield from (f"  {change.text}" for change in whatif.sheets)
    elif not whatif.changes:
        yield tr("No result would change.")
    yield tr("Nothing was written.")


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    yield from explanation.entry.numbered_lines
    width = max([12, *(len(section.label) for section in explanation.sections)])
    for section in explanation.sections:
        yield from (f"  {'' if at else section.label:<{width}} {line}" for at, line in enumerate(section.lines))


def question_lines(question: NeedsConfirmation) -> list[str]:
    """The last is what is asked."""
    if question.reason == "reveal":
        return [question.ends, tr("Reveal all?")]
    if question.reason == "end":
        return [
            tr("Ending {session} cannot be undone: {facts}.", session=question.session, facts=question.ends),
            tr("End it?"),
        ]
    return [
        trn("This undoes {count} entry:", "This undoes {count} entries:", len(question.undoes)),
        *(told.numbered for told in question.undoes[:MOST_LISTED]),
        *(f"{UNDER} {change.text}" for change in question.changes[:MOST_LISTED]),
        tr("Undo?"),
    ]

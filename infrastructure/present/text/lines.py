"""Which lines each kind of result gives."""

from collections.abc import Iterable

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError
from rollbook.infrastructure import results
from rollbook.infrastructure.present.text import entries


def as_lines(result: results.Result) -> Iterable[str]:
    match result:
        case results.Recorded():
            return entries.recorded_lines(result)
        case results.Log():
            return [line for view in result.entries for line in view.numbered_lines] or [tr("No entry fits that.")]
        case results.Explanation():
            return entries.explanation_lines(result)
        case results.WhatIf():
            return entries.whatif_lines(result)
        case results.ReceiptFor():
            return [result.receipt]
    return _less_often(result)


def _less_often(result: results.Result) -> Iterable[str]:
    """A line of play does not wait for these to be imported."""
    from rollbook.infrastructure.present.json.results import CommandList, HelpText, ScreenOpen, Serving, Toured
    from rollbook.infrastructure.present.text import audits, books, tables
    from rollbook.infrastructure.present.text.help import command_lines
    from rollbook.infrastructure.present.text.odds import chances_lines

    match result:
        case results.State():
            return tables.state_lines(result)
        case results.Invitation(_, name, code):
            return [
                tr(
                    "For {name}'s player alone, who picks {name} on the players' page and types it: {code}",
                    name=name,
                    code=code,
                )
            ]
        case results.Shelved():
            from rollbook.infrastructure.present.text.library import shelved_lines

            return shelved_lines(result)
        case results.History():
            return tables.history_lines(result)
        case results.Luck():
            return tables.luck_lines(result)
        case results.ClassReport():
            from rollbook.infrastructure.present.text.class_report import report_lines

            return report_lines(result)
        case results.Chances():
            return chances_lines(result)
        case results.Replayed():
            return audits.replayed_lines(result)
        case results.Audited():
            return audits.audited_lines(result)
        case results.Summary():
            return [books.chosen_line(result)]
        case results.SessionList():
            return books.session_lines(result)
        case results.Exported():
            return [books.exported_line(result)]
        case results.Imported(sessions, log):
            return books.log_lines(sessions, log) if log and log.messages else map(books.imported_line, sessions)
        case results.Posted():
            return books.posted_lines(result)
        case results.BackedUp():
            return [books.backed_up_line(result)]
        case results.Restored():
            return books.restored_lines(result)
        case Serving():
            return books.serving_lines(result)
        case ScreenOpen():
            return books.screen_lines(result)
        case HelpText(text):
            return text.splitlines()
        case CommandList():
            return command_lines(result)
        case Toured():
            return [*result.transcript[1:], *result.what_next]
    raise InternalError(f"{type(result).__name__} has no text")

"""The class report, which is the GM's alone."""

from pathlib import Path

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import replace
from rollbook.domain.views.class_report import Markbook, class_report
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.exporting import check_not_being_read
from rollbook.infrastructure.application.results import ClassReport
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.exports import formats
from rollbook.infrastructure.exports.recognising import kept_from_players
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import check_not_a_book
from rollbook.infrastructure.logformat.session import warnings_of


def report(sessions: Sessions, access: Access, who: str | None, campaign: bool) -> ClassReport:
    if access.actor != "gm":
        raise Refusal(tr("The class report is the GM's, and is not shown to players. Leave out --players."))
    accesses = sessions.campaign(access) if campaign else [access]
    with sessions.reading_all(accesses) as evenings:
        if access.export and not all(each.seeds.table for each in evenings):
            raise Refusal(
                tr("The class report is the GM's, and that is a players' export. Use the book, or a GM's export.")
            )
        found = class_report([(each.name, each.ledger) for each in evenings], who)
        return ClassReport(found, warnings=warnings_of(evenings))


def rendered(found: Markbook, format: str | None, separator: str | None) -> bytes:
    from rollbook.infrastructure.exports.class_report import report_page, report_table

    if format not in ("csv", "html"):
        raise Refusal(tr("End the report's name in .csv or .html, or give --format csv or html."))
    mark = formats.separator_for(format, separator)
    return b"".join(report_table(found, mark) if format == "csv" else report_page(found))


def saved(
    found: ClassReport, access: Access, path: str | None, format: str | None, separator: str | None
) -> ClassReport:
    if path is None or path == "-":
        return replace(found, content=rendered(found.report, format or "csv", separator))
    target = path_of(path)
    _check_nothing_is_lost(target, access)
    content = rendered(found.report, format or formats.ENDINGS.get(target.suffix.lower()), separator)
    formats.write(target, [content], private=True)
    return replace(found, file=str(target))


def _check_nothing_is_lost(target: Path, access: Access) -> None:
    check_not_a_book(target)
    check_not_being_read(target, access)
    if kept_from_players(target):
        raise Refusal(tr("{file} is a GM's export, which the report would replace. Name another file.", file=target))

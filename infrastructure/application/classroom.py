"""The class report, which is the GM's alone."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.class_report import Markbook, class_report
from rollbook.infrastructure.application import formats
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.exporting import check_not_being_read
from rollbook.infrastructure.application.overwriting import check_nothing_is_lost
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.writing import check_not_a_book
from rollbook.infrastructure.logformat.session import Session, warnings_of
from rollbook.infrastructure.logformat.stamps import Stamp, stamped
from rollbook.infrastructure.results import ClassReport


def report(sessions: Sessions, access: Access, who: str | None, campaign: bool) -> ClassReport:
    with _classes(sessions, access, campaign) as evenings:
        return _report(evenings, who)


def _report(evenings: Sequence[Session], who: str | None) -> ClassReport:
    found = class_report([(each.name, each.ledger) for each in evenings], who)
    return ClassReport(found, warnings=warnings_of(evenings))


@contextmanager
def _classes(sessions: Sessions, access: Access, campaign: bool) -> Iterator[Sequence[Session]]:
    if access.actor != "gm":
        raise Refusal(tr("The class report is the GM's, and is not shown to players. Leave out --players."))
    accesses = sessions.campaign(access) if campaign else [access]
    with sessions.reading_all(accesses) as evenings:
        if access.export and not all(each.seeds.table for each in evenings):
            raise Refusal(
                tr("The class report is the GM's, and that is a players' export. Use the book, or a GM's export.")
            )
        yield evenings


def _rendered(found: Markbook, format: str | None, separator: str | None) -> bytes:
    from rollbook.infrastructure.present.csv.class_report import report_table
    from rollbook.infrastructure.present.html.class_report import report_page

    if format not in ("csv", "html"):
        raise Refusal(tr("End the report's name in .csv or .html, or give --format csv or html."))
    mark = formats.separator_for(format, separator)
    return b"".join(report_table(found, mark) if format == "csv" else report_page(found))


def saved(
    sessions: Sessions,
    access: Access,
    path: str | None = None,
    *,
    format: str | None,
    campaign: bool,
    separator: str | None,
    who: str | None = None,
    force: bool = False,
) -> ClassReport:
    """As `csv` or `html`. Without a path, the bytes are in the result's `content`."""
    target = None if path is None or path == "-" else path_of(path)
    if target:
        check_not_a_book(target)
        check_not_being_read(target, access)
    format = format or (formats.ENDINGS.get(target.suffix.lower(), "") if target else "csv")
    with _classes(sessions, access, campaign) as evenings:
        found = _report(evenings, who)
        readers = f"pupil-{zlib.crc32(found.report.pupils[0].name.encode()):08x}" if who else "gm"
        stamp = Stamp("report", readers, len(evenings) > 1, receipt_of(evenings[-1].ledger.entries[-1]))
        content = stamped(_rendered(found.report, format, separator), format, stamp)
        if target is None:
            return replace(found, content=content)
        if not force:
            check_nothing_is_lost(target, stamp, [each.sound_part() for each in evenings], content)
    formats.write(target, [content], private=True)
    return replace(found, file=str(target))

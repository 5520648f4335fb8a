"""Audits as JSON."""

from typing import get_args

from rollbook.domain.kernel.value import json_data
from rollbook.domain.views.roll_counts import RollCounts
from rollbook.infrastructure.audit.replay import Status
from rollbook.infrastructure.audit.report import Report
from rollbook.infrastructure.present.json.entries import Json
from rollbook.infrastructure.results import Audited

_WORST_FIRST = get_args(Status)


def audited_fields(audited: Audited) -> Json:
    reports = audited.reports
    if not audited.as_campaign:
        return _report_fields(reports[0])
    bad = next((report for report in reports if not report.ok), None)
    statuses = [status for report in reports for status in report.statuses]
    return {
        "ok": bad is None,
        **dict(sorted(statuses, key=lambda each: _WORST_FIRST.index(each[1]), reverse=True)),
        "first_bad_session": bad and bad.session,
        "first_bad_entry": bad and bad.first_bad_entry,
        "rolls": {kind: sum(getattr(each.rolls, kind) for each in reports) for kind in RollCounts.__struct_fields__},
        "receipts_given": [json_data(each) for report in reports for each in report.receipts_given],
        "left_behind": [json_data(report.left_behind) for report in reports if report.left_behind],
        **_witness_fields(reports[-1]),
        "sessions": list(map(_report_fields, reports)),
    }


def _report_fields(report: Report) -> Json:
    return {
        "ok": report.ok,
        "session": report.session,
        "entries": report.entries,
        "receipt": report.receipt,
        **dict(report.statuses),
        "first_bad_entry": report.first_bad_entry,
        "findings": json_data(report.findings),
        "receipts_given": json_data(report.receipts_given),
        "rolls": json_data(report.rolls),
        **json_data(report.to_look_at),
        "foreseeable": list(report.foreseeable),
        "sealed_entries": list(report.sealed_entries),
        "unchecked_entries": list(report.unchecked_entries),
        "unchecked_sheets": list(report.unchecked_sheets),
        "unchecked": json_data(report.unchecked),
        **_witness_fields(report),
    }


def _witness_fields(report: Report) -> Json:
    if report.witness is None:
        return {}
    unrecorded = [{"line": each.line, "sent": each.sent, "after": each.after} for each in report.witness.unrecorded]
    return {"witness": {"unrecorded": unrecorded, "warnings": list(report.witness.warnings)}}

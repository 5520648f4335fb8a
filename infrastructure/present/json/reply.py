"""Which JSON each kind of result gives."""

from rollbook.domain.kernel.refusal import InternalError
from rollbook.domain.kernel.value import json_data
from rollbook.infrastructure import results
from rollbook.infrastructure.present.json.entries import (
    Json,
    change_fields,
    entry_fields,
    evening_of,
    explanation_fields,
    json_object,
    recorded_fields,
    sheet_change_fields,
    verdict_fields,
)
from rollbook.infrastructure.present.json.results import CommandList, HelpText, ScreenOpen, Serving, Toured
from rollbook.infrastructure.present.json.tables import luck_fields, odds_fields, state_fields, step_fields


def as_json(result: results.Result) -> Json:
    return {**_fields(result), "warnings": list(map(str, result.warnings))}


def _fields(result: results.Result) -> Json:
    match result:
        case results.Recorded():
            return recorded_fields(result)
        case results.Log(session, entries):
            return {"session": session, "entries": [entry_fields(each) | evening_of(each) for each in entries]}
        case results.Explanation():
            return explanation_fields(result)
        case results.WhatIf(changes, sheets):
            return {"changes": list(map(change_fields, changes)), "sheets": list(map(sheet_change_fields, sheets))}
        case results.ReceiptFor(session, entry, receipt, whole_hash):
            return {"session": session, "entry": entry, "receipt": receipt, "hash": whole_hash}
        case results.Invitation(_, name, code):
            return {"who": name, "pass": code}
        case results.Shelved(how, items, unused):
            listing = [
                json_data(each) if how == "shown" else {"name": each.name, "kind": each.kind()} for each in items
            ]
            return {how: len(items), "items": listing, "unused": list(unused)}
        case results.State():
            return state_fields(result)
        case results.History(who, steps):
            return {"who": who, "changes": list(map(step_fields, steps))}
        case results.Luck(report):
            return luck_fields(report)
        case results.ClassReport():
            from rollbook.infrastructure.present.json.class_report import report_fields

            return report_fields(result)
        case results.Chances(odds, named):
            by_name = [{"who": name, **odds_fields(theirs)} for name, theirs in named]
            return {**odds_fields(odds), "each": by_name} if named else odds_fields(odds)
        case results.Replayed():
            return _replayed_fields(result)
        case results.Audited():
            return _audited(result)
        case results.Summary(listing):
            return {"session": listing.name, "system": listing.system, "entry": result.entries, "ended": result.ended}
        case results.SessionList(rows, book):
            return {"sessions": list(map(_session_fields, rows)), "book": book}
        case results.Exported(format, gm, count, receipt, file, content):
            where = {"file": file} if content is None else {"content": content.decode()}
            return {"format": format, "gm": gm, "entries": count, "receipt": receipt, **where}
        case results.Imported(sessions, log):
            each = [{"session": one.listing.name, "added": one.added, "entries": one.entries} for one in sessions]
            return {**each[-1], "sessions": each, **(json_object(log) if log else {})}
        case results.Posted(status, waiting, problem, story):
            return {"chat": status, "waiting": waiting, "problem": problem or None, "story": story}
        case results.BackedUp(file, count):
            return {"file": file, "sessions": count}
        case results.Restored(file, book, count, kept):
            return {"file": file, "book": book, "sessions": count, "kept": kept}
        case HelpText(text):
            return {"help": text}
        case CommandList(examples, groups):
            return {"commands": dict(examples), "groups": {name: list(verbs) for name, verbs in groups}}
        case Serving(session, url):
            return {"url": url, "session": session, "other_urls": list(result.others)}
        case ScreenOpen(url, players_url):
            return {"url": url, "players_url": players_url, "other_urls": list(result.others)}
        case Toured(folder, files, honest, doctored, transcript):
            audits = {"verify": _audited(honest), "doctored": _audited(doctored)}
            return {"folder": folder, "files": list(files), **audits, "transcript": list(transcript)}
    raise InternalError(f"{type(result).__name__} has no JSON form")


def _audited(audited: results.Audited) -> Json:
    from rollbook.infrastructure.present.json.audits import audited_fields

    return audited_fields(audited)


def _replayed_fields(replayed: results.Replayed) -> Json:
    fields = verdict_fields(replayed.verdict)
    if replayed.state is None:
        return fields
    steps = [{"entry": step.entry, "text": step.text, "ok": not step.problems} for step in replayed.steps]
    return fields | {"entry": replayed.state.table.last, "entries": steps, "state": state_fields(replayed.state)}


def _session_fields(row: results.CampaignRow) -> Json:
    summary, listing = row.summary, row.summary.listing
    named = {"name": listing.name, "id": listing.id, "system": listing.system, "title": row.title or None}
    placed = {"current": row.current, "campaign": row.campaign, "evening": row.evening, "after": row.after}
    return {**named, "entries": summary.entries, "ended": summary.ended, **placed, "lang": row.language}

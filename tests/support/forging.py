"""What a GM who owns the laptop could do to an export or a book."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import rollbook
from support.verifier import canonical, digest


def parsed(export):
    return [json.loads(line) for line in export.split("\n") if line]


def event(lines, entry, name):
    return next(data for topic, data in lines[entry - 1]["events"] if name in topic)


def relink(lines):
    link = bytes(32)
    for number, line in enumerate(lines, 1):
        parts = [part for name, data in line["events"] for part in (name, canonical(data))]
        link = digest(link, "1", lines[0]["session"], str(number), *parts)
        line.update(entry=number, link=link.hex())
    return lines


def saved(lines, name="forged.jsonl"):
    Path(name).write_text("".join(canonical(line) + "\n" for line in lines), "utf-8")
    return name


def audit(lines, *receipts):
    return rollbook.verify(saved(lines), receipts=receipts)


def tamper(book, *statements):
    """Run SQL on a SQLite book, past the triggers."""
    with closing(sqlite3.connect(book)) as connection, connection:
        for change in ("update", "delete"):
            connection.execute(f"DROP TRIGGER IF EXISTS rollbook_events_no_{change}")
        for statement in statements:
            connection.execute(*([statement] if isinstance(statement, str) else statement))


def rewrite(book, lines):
    """Put a forged export's entries in place of the session's own."""
    rows = [
        row
        for line in lines
        for row in (
            *line["events"],
            *(("secret.kept/1", secret) for secret in line.get("secrets", [])),
            ("entry.linked/1", {"entry": line["entry"], "link": line["link"]}),
        )
    ]
    session = lines[0]["session"]
    insert = "INSERT INTO rollbook_events (originator_id, originator_version, topic, state) VALUES (?, ?, ?, ?)"
    inserts = [(insert, (session, at, name, canonical(data).encode())) for at, (name, data) in enumerate(rows, 1)]
    tamper(book, ("DELETE FROM rollbook_events WHERE originator_id = ?", (session,)), *inserts)


def verdicts(report):
    return tuple(report[key] for key in ("chain", "receipts", "rules", "dice", "first_bad_entry"))

"""Small logs in the shapes that Foundry VTT and Roll20 write."""

import html
import json
from pathlib import Path

START = 1_700_000_000_000
HOUR = 3_600_000
DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def die(sides, *faces, dropped=(), kind="Die"):
    results = [{"result": face, "active": at not in dropped} for at, face in enumerate(faces)]
    return {"class": kind, "number": len(faces), "faces": sides, "results": results}


def roll(formula, total, *terms, **more):
    return {"class": "Roll", "formula": formula, "total": total, "terms": terms, "dice": [], **more}


def message(at, who, content="", *rolls, **more):
    """`at` is in minutes, and tells it from the others."""
    return {
        "_id": f"id{at}",
        "timestamp": START + at * 60_000,
        "speaker": {"alias": who},
        "content": content,
        "rolls": list(map(json.dumps, rolls)),
        "whisper": [],
    } | more


def as_lines(*messages, name="messages.db"):
    Path(name).write_text("".join(json.dumps(each) + "\n" for each in messages), "utf-8")
    return name


def as_list(*messages):
    Path("messages.json").write_text(json.dumps(messages, indent=1), "utf-8")
    return "messages.json"


def roll20_id(at):
    return "".join(DIGITS[(START + at * 60_000) >> shift & 63] for shift in range(42, -1, -6)) + "abcdefghijkl"


def shown(at, by, body, kinds="general"):
    name = f'<span class="tstamp">6:54PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {kinds}" data-messageid="{roll20_id(at)}">{name}{body}</div>'


def typed(formula, total, *dice):
    faces = "".join(f'<div class="diceroll {kinds}"><div class="didroll">{face}</div></div>' for kinds, face in dice)
    working = f'<div class="formula">{formula}</div><div class="formula formattedformula">({faces})</div>'
    return f'{working}<strong>=</strong><div class="rolled">{total}</div>'


def inline(formula, total, *groups, attribute="title"):
    spans = ("+".join(f'<span class="basicdiceroll">{face}</span>' for face in group) for group in groups)
    title = f"Rolling {formula} = " + ("+".join(f"({each})" for each in spans) or str(total))
    return f'<span class="inlinerollresult" {attribute}="{html.escape(title)}">{total}</span>'


def as_page(*parts):
    Path("archive.html").write_text(f'<html><body><div class="content">{"".join(parts)}</div></body></html>', "utf-8")
    return "archive.html"


def rolls_in(table, options=""):
    entries = table.when(f"log --campaign {options}", "entries")
    return [(each["who"], each["formula"], each["faces"], each["total"]) for each in entries if "formula" in each]


def notes_in(table, options=""):
    return [each["text"] for each in table.when(f"log --campaign --kind note {options}", "entries")]

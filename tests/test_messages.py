"""Text for people is in messages that a catalogue can reword, and no rewording reaches a fact or an audit."""

import ast
import re
import string
from functools import cache

import pytest

import rollbook
from rollbook.domain.kernel.messages import speaking
from support.cases import cases, script
from support.made_up import Greek
from support.sweeps import sampled
from support.table import ROOT, Table

SOURCES = [path for folder in ("cli", "domain", "infrastructure") for path in sorted((ROOT / folder).rglob("*.py"))]
SAID_TO_PEOPLE = {
    "Refusal",
    "Misuse",
    "MissingFace",
    "FacesMustStay",
    "NewerFormat",
    "Unreadable",
    "Meter",
    "misuse",
    "take",
}


@cache
def calls_in(path):
    return [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]


def calls(*names):
    for path in SOURCES:
        for node in calls_in(path):
            if (getattr(node.func, "id", None) or getattr(node.func, "attr", None)) in names:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def has_words(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(isinstance(part, ast.Constant) and re.search("[A-Za-z]{2}", str(part.value)) for part in parts)


def test_no_refusal_or_label_is_bare_english():
    assert [where for where, call in calls(*SAID_TO_PEOPLE) if call.args and has_words(call.args[0])] == []


def test_each_message_is_a_whole_text_whose_arguments_are_all_named_and_given():
    wrong = []
    for where, call in calls("tr", "trn"):
        is_plural = call.func.id == "trn"
        texts = call.args[: 1 + is_plural]
        if any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts):
            wrong.append(where)
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if is_plural else set())
        for text in (text.value for text in texts if isinstance(text, ast.Constant) and None not in given):
            wrong += [
                where for _, field, _, _ in string.Formatter().parse(text) if field is not None and field not in given
            ]
    assert wrong == []


def played(case, book):
    """What each line recorded, or that it was refused."""
    facts = []
    with Table(book) as table:
        for step in case.steps:
            try:
                reply = table.run(re.sub("^new (?!.*--seed)", "new --seed same ", step.line))
                facts.append(
                    [
                        event
                        for event in reply.get("events", ())
                        if "carried" not in event["name"] and "seal" not in event["name"]
                    ]
                )
            except rollbook.Refusal:
                facts.append("refused")
        return facts, table.when("verify", "findings")


@pytest.mark.parametrize(
    "file", sampled(sorted({case.file for case in cases()}), "any-game", "athkri", "simbran", "zuria")
)
def test_rewording_every_message_changes_no_fact(file):
    script([])
    for number, case in enumerate(case for case in cases() if case.file == file):
        in_english = played(case, f"english-{number}.db")
        with speaking(Greek()):
            assert played(case, f"greek-{number}.db") == in_english


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "released").glob("*.jsonl")), ids=lambda path: path.name)
def test_rewording_cannot_fail_the_audit_of_a_released_session(path):
    with speaking(Greek()):
        report = rollbook.verify(path)
    assert (report["ok"], report["rules"], "Receipt" in report["unchecked"][0].title()) == (True, "ok", False)

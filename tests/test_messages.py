"""Text for people is in messages that a catalogue can reword, and no rewording reaches a fact or an audit."""

import ast
import re
import string
from io import BytesIO

import pytest
from babel.messages.extract import extract

import rollbook
from rollbook.domain.messages import speaking
from support.cases import cases, script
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
_FIELD = re.compile(r"(\{[^}]*\})")


class Greek:
    """Rewords every message, by putting a Greek letter for each Latin one."""

    LETTERS = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϟρστθωϝχυζ" * 2)

    def gettext(self, message):
        return "".join(part if _FIELD.match(part) else part.translate(self.LETTERS) for part in _FIELD.split(message))

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def calls(*names):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if (
                isinstance(node, ast.Call)
                and (getattr(node.func, "id", None) or getattr(node.func, "attr", None)) in names
            ):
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


def test_babel_extracts_the_messages_with_their_plurals():
    keywords = {"tr": None, "trn": (1, 2), "translatable": None}
    found = [
        message for path in SOURCES for _, message, _, _ in extract("python", BytesIO(path.read_bytes()), keywords)
    ]
    assert "{name} holds no Joker." in found
    assert ("This undoes {count} entry:", "This undoes {count} entries:") in found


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


@pytest.mark.parametrize("file", sorted({case.file for case in cases()}))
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


@pytest.mark.parametrize(
    "lines",
    [
        ["new Ω --system athkri", "add Λ δ=1", "check Λ δ vs 9 = 10 10 10 3", "damage Λ 2d6 = 1 2"],
        ["new Ω --system zuria", "add Λ Ψ", "attack Λ ranged help=2 vs Ψ = ++++ / ----", "initiative Λ = ++00"],
        ["new Ω --system simbran", "add Λ", "check Λ δ unowned +5 = 3", "note ϟ"],
    ],
    ids=lambda lines: lines[0].split()[-1],
)
def test_nothing_that_is_shown_escapes_the_catalogue(table, lines):
    with speaking(Greek()):
        table.given(*lines, "dispute 3", "ruling 3 success", "undo")
        looks = ("log", "state", "verify", "replay", "stats", *(f"explain {n}" for n in range(2, 8)))
        shown = [line for look in looks for line in table.text(look).splitlines()]
    typed = set(re.findall("[a-z]{3,}", " ".join([*lines, "dispute ruling success undo"])))
    rules = {word for pair in table.when("state", "rules").items() for word in re.findall("[a-z]{3,}", str(pair))}
    plain = re.sub(r"[0-9]+(-[0-9A-Z]{4}){4}", "", "\n".join(shown))
    assert set(re.findall("[A-Za-z]{3,}", plain)) - typed - rules <= {"UTC", "joker"}  # A card is shown as it is typed.

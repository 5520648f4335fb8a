"""Which language a line is answered in. Small catalogues stand in for the real ones, which speakers may reword."""

import json
from functools import cache
from pathlib import Path

import pytest

import rollbook
from rollbook.cli import main
from rollbook.cli.asking import confirm
from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure import locales
from rollbook.infrastructure.locales import in_language
from rollbook.infrastructure.locales.translations import Translations
from rollbook.infrastructure.present.html import edition
from support.table import ROOT, Table, question_before, under_rules_version

MESSAGES = [
    "success",
    "secret",
    "a secret roll",
    "session {name} begins: {game}",
    "There is no command {verb}. Type help to list them.",
    "{verb} has no option {option}.",
    "{name} holds no Joker.",
    "Now using {session} ({game}), at entry {entry}.",
]
ROLL = "roll d6 vs 1 = 3"


def catalogue(code, mark=""):
    entries = [f'msgid "{message}"\nmsgstr "{code}{mark}:{message}"\n' for message in MESSAGES]
    return "\n".join([*entries, 'msgctxt "typed at a prompt"\nmsgid "y yes"\nmsgstr "s sí"\n']).encode()


@pytest.fixture(autouse=True)
def install(monkeypatch):
    def installed(mark=""):
        monkeypatch.setattr(locales, "_read", cache(lambda code: Translations(code, catalogue(code, mark))))
        monkeypatch.setattr(edition, "catalogue_bytes", lambda code: catalogue(code, mark))
        edition._fingerprint.cache_clear()

    installed()
    yield installed
    edition._fingerprint.cache_clear()


@pytest.fixture
def shell(capsys):
    def run(line, status=0):
        assert main.run(line.split()) == status
        return "".join(capsys.readouterr())

    return run


def language_in(text):
    return next((code for code in ("eu", "es", "it") if f"{code}:" in text), "en")


def test_the_flag_comes_first_then_the_environment_then_the_session(shell, monkeypatch):
    assert language_in(shell("new --system dice --lang eu")) == language_in(shell(ROLL)) == "eu"
    monkeypatch.setenv("ROLLBOOK_LANG", "es_ES.UTF-8")
    assert [language_in(shell(line)) for line in (ROLL, f"--lang it {ROLL}", f"{ROLL} --lang=EN")] == ["es", "it", "en"]
    shell("new other --system dice")
    monkeypatch.setenv("ROLLBOOK_LANG", "")
    assert language_in(shell(ROLL)) == "en"


@pytest.mark.parametrize(
    ("line", "status"), [("joker Ana face", 1), ("xyzzy", 2), ("log --xyzzy", 2), ("log --json", 0)]
)
def test_refusals_and_looks_are_in_the_sessions_language(shell, line, status):
    shell("--lang eu new --system athkri")
    shell("add Ana")
    assert language_in(shell(line, status)) == "eu"


def test_a_bad_code_is_refused_with_the_choices(shell, monkeypatch):
    assert "--lang takes en (English), eu (Euskara), es (Español) or it" in shell("new --system dice --lang fr", 2)
    monkeypatch.setenv("ROLLBOOK_LANG", "klingon")
    assert "ROLLBOOK_LANG takes en" in shell("new --system dice", 2)
    assert json.loads(shell("sessions --json --lang en"))["sessions"] == []


def test_each_line_of_a_script_has_its_own_language(shell):
    lines = ["new a --system dice --lang eu", ROLL, f"{ROLL} --lang it", ROLL, "new b --system dice", ROLL]
    Path("lines.txt").write_text("\n".join([*lines, f"{ROLL} --session a", ROLL, "use a", "xyzzy"]), "utf-8")
    shown = [language_in(line) for line in shell("play lines.txt --json", 1).splitlines()]
    assert shown == ["eu", "eu", "it", "eu", "en", "en", "eu", "en", "en", "eu"]
    assert language_in(shell("use a")) == "eu"


def test_the_language_carries_into_the_next_evening_unless_it_is_changed(table):
    table.given("new a --system dice --lang eu", "end")
    assert language_in(table.when("new b --after a", "text")) == "eu"
    table.given("end", "new c --after b --lang en", "end", "new d --after c", "new e --system dice")
    assert [each["lang"] for each in table.when("sessions", "sessions")] == ["eu", "eu", "en", "en", None]
    assert table.when("verify --campaign --session a", "ok")


def test_a_language_given_for_every_line_is_a_new_campaigns_but_changes_no_old_one():
    with Table("book.db", lang="es") as table:
        assert language_in(table.given("new a --system dice --lang eu", ROLL)["text"]) == "es"
        table.given("end", "new b --after a", "new c --system dice")
        assert [each["lang"] for each in table.when("sessions", "sessions")] == ["eu", "eu", "es"]


def test_a_caller_that_speaks_a_language_is_answered_in_it(table):
    table.given("new --system dice --lang eu")
    for code in locales.LANGUAGES:
        with in_language(code):
            assert language_in(table.when(ROLL, "text")) == code
    assert tr("success") == "success"


def test_the_language_enters_no_fact_and_is_no_house_rule():
    def played(option):
        with Table(f"book{len(option)}.db") as table:
            replies = [
                table.run(line) for line in (f"new a --system athkri --seed x {option}", "add Ana", "check Ana vs 5")
            ]
            table.refuses("rule lang=es", "not a house rule")
            table.refuses("new b --system athkri --rule lang=es", "not a house rule")
            assert table.when("verify", "ok")
            return [reply["events"] for reply in replies], table.when("state", "rules")

    assert played("--lang eu") == played("")


def test_the_flag_stays_out_of_a_recorded_line(table):
    table.given("new --system dice", "roll --lang eu d6 = 3", "amend 2 roll d6 --lang es = 4")
    assert not any("lang" in entry.said.line for entry in table.ledger.entries)


def test_a_session_under_the_first_rules_has_no_language_of_its_own():
    with under_rules_version(1, "book.db") as table, pytest.raises(rollbook.Refusal, match="not a house rule"):
        table.run("new --system dice --lang eu")


def test_the_language_travels_with_an_export_and_a_backup(table):
    table.given("new a --system dice --lang eu", "export --gm -o a.jsonl", "backup copy.db")
    with Table("imported.db") as imported, Table("restored.db") as restored, Table("empty.db") as empty:
        imported.run("import a.jsonl")
        restored.run("restore copy.db")
        for book, option in ((imported, ""), (restored, ""), (empty, "--from a.jsonl")):
            assert (book.when(f"state {option}", "lang"), language_in(book.text(f"log {option}"))) == ("eu", "eu")


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "released").glob("*.jsonl"))[:3], ids=lambda path: path.name)
def test_a_released_evening_reads_in_any_language_with_the_same_receipts(shell, path, capsys):
    def receipt(code):
        assert main.run(["--from", str(path), "receipt", "--json", "--lang", code]) == 0
        return json.loads(capsys.readouterr().out)["receipt"]

    assert receipt("eu") == receipt("en") == rollbook.verify(path, lang="it")["receipt"]


@pytest.mark.parametrize("written_in", ["en", "eu"])
def test_a_page_is_checked_in_the_language_that_it_was_written_in(table, written_in):
    table.given(f"new --system dice --lang {written_in}", ROLL, "export -o page.html")
    page = Path("page.html").read_text("utf-8")
    assert f'<html lang="{written_in}"' in page
    assert {rollbook.verify("page.html", lang=code)["page"] for code in locales.LANGUAGES} == {"ok"}
    Path("page.html").write_text(page.replace("begins", "ends"), "utf-8")
    assert rollbook.verify("page.html", lang="es")["page"] == "failed"


def test_a_page_from_before_a_correction_does_not_pass(table, install):
    table.given("new --system dice --lang eu", ROLL, "export -o page.html")
    install(mark="!")
    report = rollbook.verify("page.html")
    assert (report["ok"], report["page"]) == (False, "failed")


def test_the_gms_recap_is_not_overwritten_whatever_language_it_is_in(table):
    table.given("new --system dice", "roll d6 --secret", "export --gm -o recap.md --lang eu")
    table.refuses("export -o recap.md", "--force")
    table.given("export -o open.md --lang eu", "export -o open.md")


@pytest.mark.parametrize(
    ("answer", "yes"), [("Sí", True), ("si", True), ("s", True), ("y", True), ("no", False), ("", False)]
)
def test_a_question_takes_the_languages_own_yes(table, answer, yes):
    table.given("new --system dice")
    question = question_before(table, "end")
    with in_language("es"):
        assert confirm(question, lambda _: answer) is yes

"""Language questions marked one by one, and the teacher's report."""

import csv
import io
import sys
from pathlib import Path

import pytest

import rollbook
from rollbook.domain.games.zuria.commands import Answer, Answers, AskLanguage
from rollbook.domain.log.entry import Statement
from support.table import under_rules_version

CLASS = ("new one --system zuria", "add Nerea Unai", "add Otsoa --npc")


def scores(table, name, options=""):
    found = table.when(f"stats --language {options}")["language"][name]
    asked = {code: (each["right"], each["asked"]) for code, each in found["questions"].items() if each["asked"]}
    return found["right"], found["asked"], asked


def rows(text, **options):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), **options))


def questions_asked(table, *options):
    found = rows(table.exported("--format csv", *options))
    return [
        (row["entry"], row["who"], row["value"], row["maximum"], row["result"])
        for row in found
        if row["kind"] == "language"
    ]


@pytest.mark.parametrize(
    "line",
    [
        "language Nerea register=yes intent=no stance=yes",
        "language Nerea subjektibotasuna=bai Erregistro=sí asmoa=ez",
        "language Unai Nerea register:sì,intent:no stance:bai",
        "check Nerea language=register:yes,intent:no,stance:yes",
        "attack Otsoa vs Nerea hizkuntza=erregistroa=bai,asmoa=ez,stance=yes",
        "initiative Nerea language=register:yes,intent:no,stance:yes Unai +1 = 0000 / 0000 / 0000 / +000",
    ],
)
def test_each_question_is_counted_once_however_it_is_typed(table, line):
    table.given(*CLASS, line, "check Nerea")
    assert scores(table, "Nerea") == (2, 3, {"register": (1, 1), "intent": (0, 1), "stance": (1, 1)})
    assert table.when("verify", "ok")


def test_marks_give_the_modifier_the_point_and_the_words_that_their_count_does(table):
    table.given(*CLASS)
    marked = table.when("language Nerea register=yes intent=yes", "text")
    assert table.sheet("Nerea", "help", "language") == (2, 2)
    assert marked == table.when("language Nerea 2/2", "text")


@pytest.mark.parametrize(
    ("answers", "advice"),
    [
        ("register=yes erregistroa=ez", "marked twice"),
        ("regster=yes", "Did you mean register?"),
        ("register", "register=yes"),
        ("register=perhaps", "yes or no"),
        ("register=x", "right or wrong"),
        ("register=yes 4/5", "not both"),
    ],
)
def test_doubtful_marks_are_refused(table, answers, advice):
    table.given(*CLASS)
    table.refuses(f"language Nerea {answers}", advice)


def test_a_typed_command_whose_count_belies_its_marks_is_refused(table):
    table.given(*CLASS)
    command = AskLanguage(1, Answers(1, 1, (Answer("intent", right=False),)))
    with pytest.raises(rollbook.Refusal, match="must agree"):
        table.app.submit(table._workspace.access(), Statement(command))


def test_the_report_counts_entries_as_they_now_stand(table):
    table.given(*CLASS, "language Nerea register=no", "check Nerea language=0/5 = 0000", "language Nerea 1/5", "undo")
    table.given("amend 4 language Nerea register=yes --rejudge", "amend 5 check Nerea language=3/4 --rejudge")
    table.refuses("check Otsoa language=1/1", "answers no questions")
    table.given("check Unai language=intent:no --secret")
    assert scores(table, "Nerea") == (4, 5, {"register": (1, 1)})
    assert scores(table, "Unai") == (0, 1, {"intent": (0, 1)})
    assert list(table.when("stats --language", "language")) == ["Nerea", "Unai"]


def test_a_campaign_counts_released_evenings_and_follows_a_renamed_pupil(table, tmp_path):
    with under_rules_version(1, tmp_path / "book.db") as old:
        old.given(*CLASS, "language Nerea 4/5", "check Nerea language=1/2")
        old.refuses("language Nerea register=yes intent=no", "type 1/2")
        assert questions_asked(old) == [("4", "Nerea", "4", "5", ""), ("5", "Nerea", "1", "2", "")]
        old.given("end")
    table.given("new two --after one", "rename Nerea Ane", "add Nerea", "language Ane intent=yes", "language Nerea 0/1")
    assert scores(table, "Ane", "--campaign") == (6, 8, {"intent": (1, 1)})
    assert scores(table, "Nerea", "--campaign") == (0, 1, {})
    by_class = table.when("stats an --language --campaign", "language")["Ane"]["classes"]
    assert [(each["session"], each["right"], each["asked"]) for each in by_class] == [("one", 5, 7), ("two", 1, 1)]
    assert ["Ane", "5/7", "1/1"] in map(str.split, table.text("stats --language --campaign").splitlines())
    assert len(questions_asked(table, "--campaign")) == 4


def test_every_set_of_questions_has_a_row_in_history_and_in_the_csv(table):
    table.given(*CLASS, "language Nerea register=yes intent=no", "check Nerea language=4/5", "language Nerea 1/1")
    steps = table.when("history Nerea hizkuntza", "changes")
    assert [(step["entry"], step["right"], step["asked"]) for step in steps] == [(4, 1, 2), (5, 4, 5), (6, 1, 1)]
    assert questions_asked(table) == [
        ("4", "Nerea", "1", "2", ""),
        ("5", "Nerea", "4", "5", ""),
        ("6", "Nerea", "1", "1", ""),
    ]
    assert questions_asked(table, "--gm")[0] == ("4", "Nerea", "1", "2", "register=yes intent=no")


def test_players_are_given_neither_the_report_nor_which_questions_were_wrong(table):
    table.given(*CLASS, "language Nerea register=yes asmoa=ez", "check Unai language=stance:no,function:bai = 0000")
    table.given("amend 4 language Nerea register=no asmoa=bai", "end", "export -o all.jsonl", "export --gm -o gm.jsonl")
    table.refuses("stats --language --players", "the GM's")
    table.refuses("stats --language --from all.jsonl", "players' export")
    assert scores(table, "Unai", "--from gm.jsonl")[:2] == (1, 2)
    page = table.exported("--format html")
    for shown in (page, table.exported("--format markdown"), table.exported("--format csv"), table.text("log")):
        assert not [word for word in ("register=", "asmoa", "stance:") if word in shown]


def test_the_report_is_saved_as_a_csv_that_runs_no_formula(table):
    table.given(*CLASS, "rename Nerea @Nerea", "language @Nerea register=yes intent=no")
    table.given("stats --language -o class.csv --separator semicolon")
    first = rows(Path("class.csv").read_text("utf-8"), delimiter=";")[0]
    assert [first[key] for key in ("pupil", "scope", "percent", "intent_asked")] == ["'@Nerea", "all", "50", "1"]
    assert sys.platform == "win32" or Path("class.csv").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("stats -o class.csv", "Add --language"),
        ("stats --language -o class.pdf", ".csv or .html"),
        ("stats --language -o gm.html", "another kind of export"),
        ("stats Otsoa --language", "Nerea or Unai"),
        ("stats --language --session other", "no language questions"),
    ],
)
def test_a_report_that_cannot_be_given_is_refused(table, line, advice):
    table.given("new other --system athkri", *CLASS, "export --gm -o gm.html")
    table.refuses(line, advice)

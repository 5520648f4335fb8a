"""Disputes that come after the evening has ended, and finding what they are about."""

import pytest

import rollbook
from support import verifier
from support.forging import event, parsed, relink, saved


@pytest.fixture
def table(table):
    table.given(
        "new wk1 --system d20 --seed x",
        'add Ana hp=20 ac=14 gold=10 gear=rope sword="attack d20+5; damage d8+3"',
        'add Orc hp=7715 ac=13 axe="attack d20+5; damage d12+3" --npc',
        "act Orc axe on Ana = 15 / 7 # the Café ambush",
        "act Ana sword on Orc = 3",
        "set Ana gold+=5 gear+=lamp",
        "roll Ana d20 vs 10 --secret = 3",
        "end",
        "new wk2 --after wk1",
        "heal Ana 3",
    )
    return table


def is_sound(table):
    table.given("export --campaign -o all.jsonl", "export --campaign -o all.html")
    verifier.verify("all.jsonl")
    return all(table.when(f"verify {what}", "ok") for what in ("--campaign", "all.jsonl", "all.html"))


def test_the_difference_reaches_tonight_and_the_old_receipt_holds(table):
    receipt = table.when("receipt --session wk1", "receipt")
    tried = table.when("whatif wk1:4 act Orc axe on Ana = 2", "sheets")
    assert tried == [{"who": "Ana", "thing": "hp", "was": 10, "now": 20}]
    assert table.when("amend wk1:4 act Orc axe on Ana = 15 / 2", "entry", "text") == (
        3,
        "entry wk1:4 is mended; Ana now has hp=18/20 (act Orc axe on Ana = 15 / 2)",
    )
    assert table.when("receipt --session wk1", "receipt") == receipt
    assert table.when("explain wk1:4", "marks")[-1] == "mended later, at wk2:3"
    assert is_sound(table)


def test_a_second_correction_starts_from_the_first_and_can_be_undone(table):
    hp = [
        table.run(line) and table.sheet("Ana", "stats.hp")
        for line in (
            "amend wk1:4 act Orc axe on Ana = 15 / 2",
            "ruling wk1:4 failure",
            "undo",
            "end",
            "new wk3 --after wk2",
            "amend wk1:4 act Orc axe on Ana = 15 / 4",
        )
    ]
    assert (hp, is_sound(table)) == ([18, 20, 18, 18, 18, 16], True)


def test_gold_and_gear_change_by_the_difference(table):
    table.given("set Ana gold+=100 gear+=map", "undo wk1:6")
    assert table.sheet("Ana", "stats.gold", "lists.gear") == (110, ["rope", "map"])


def test_hidden_sheets_and_secrets_stay_so(table):
    table.given("amend wk1:5 act Ana sword on Orc = 18 / 5", "amend wk1:7 roll Ana d20 vs 2 --secret # walrus")
    assert table.sheet("Orc", "stats.hp") == 7707
    assert [
        word
        for word in ("7707", "7715", "walrus", "vs 2")
        if word in table.exported("--campaign --format csv") + table.text("log --campaign --players")
    ] == []
    assert ("walrus" in table.exported("--campaign"), is_sound(table)) == (False, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend wk1:5 act Ana sword +20 on Orc --draw", "ended evening rolls none"),
        ("amend wk1:6 add Bo", "whether Bo is at the table"),
        ("amend wk1:99 note x", "no entry 99"),
        ("amend wk9:4 note x", "no session called wk9"),
        ("amend wk1:4 note x --session wk1", "only from a later evening"),
    ],
)
def test_what_cannot_be_carried_is_refused(table, line, cause):
    table.refuses(line, cause)


def test_the_audit_checks_the_difference(table):
    table.given("new a --system dice", "add Ana", "damage Ana 12", "end", "new b --after a", "amend a:3 damage Ana 6")
    first, later = (parsed(table.exported("--gm --session", name)) for name in "ab")
    event(later, 2, "entry.opened/1")["said"]["command"]["steps"][0]["amount"] = 9
    event(later, 2, "damage.healed/1")["amount"] = 9
    report = rollbook.verify(saved([*first, *relink(later)]))
    assert (report["ok"], "not the difference" in str(report)) == (False, True)


def test_wounds_of_jaun_zuria_are_carried(table):
    table.given("new a --system zuria", "add Malen Andoni", "damage Malen 4", "end", "new b --after a")
    table.run("amend a:3 damage Andoni 4")
    assert [table.sheet(name, "penalty") for name in ("Malen", "Andoni")] == [0, -1]
    assert is_sound(table)


def test_a_search_and_a_history_cover_the_campaign(table):
    table.run("rename Ana Anna")
    assert table.when('log --campaign --find "AMBUSH cafe"', "entries.#", "entries.0.session") == (1, "wk1")
    assert table.when("log --campaign --find 7715 --players", "entries") == []
    changes = table.when("history Anna hp --campaign", "changes")
    assert [(each["session"], each["after"]) for each in changes] == [("wk1", 20), ("wk1", 10), ("wk2", 13)]


def test_corrections_are_undone_latest_first_and_have_no_number_in_the_old_evening(table):
    table.given("amend wk1:4 act Orc axe on Ana = 15 / 2", "ruling wk1:4 failure")
    table.refuses("undo 3", "Entry 4 mends wk1 further")
    table.refuses("undo wk1:8", "end of that evening")
    table.refuses("undo wk1:9", "no entry 9")
    table.refuses("undo wk1:4", "9 = wk2:4")
    table.given("undo 4", "undo 3", "undo wk1:6", "end", "new wk3 --after wk2")
    table.refuses("undo wk2:7", "Mend wk1:6 again")
    assert (table.sheet("Ana", "stats.hp"), is_sound(table)) == (13, True)


def test_a_difference_does_not_raise_someone_who_has_fallen_since(table):
    table.run("damage Ana 50")
    table.refuses("undo wk1:4", "Ana has gone down since")


def test_a_player_can_try_a_late_change(table):
    assert table.when("whatif wk1:6 set Ana gold+=1 gear+=lamp --players", "sheets.0.now") == 11


def test_the_story_marks_what_was_mended_and_makes_no_highlight_of_it(table):
    assert "Biggest blow" in table.exported("--story --campaign")
    table.run("ruling wk1:4 failure")
    story = table.exported("--story --campaign")
    assert ("Biggest blow" in story, "mended later, at wk2:3" in story) == (False, True)
    assert ("ruling 4 failure" in table.text("log"), "ruling 4" in table.text("log --players")) == (True, False)

from pathlib import Path

import pytest

import rollbook
from support import forging

SAILS = """\
title = "Sails {é}"

[rules]
health = "grit"

[check]
roll = "3d6+@stat+@mod"
vs = 11

[stats]
rigging = ["ropes", "aparejo"]

[sheet]
grit = 6
rum = "2/2"
cutlass = "2d6+@rigging"

[decks]
omens = ["calm", "squall", "squall"]

[tables]
wind = ["north", "south"]

[tables.loot]
1-4 = "coins"
5-6 = "a gem"
"""
TITLED = 'title = "T"\n'
ROLLING = TITLED + '[check]\nroll = "d6"\n'


def write(text, name="game.toml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture
def sails(table):
    write(SAILS)
    table.given("new one --game game.toml", "add Ana ropes=2 rum=1")
    return table


def test_a_file_gives_the_check_the_spellings_and_the_sheet(sails):
    assert sails.when("check Ana aparejo = 3 3 3", "total", "outcome") == (11, "success")
    assert sails.sheet("Ana", "stats", "maxima") == ({"grit": 6, "rum": 1, "rigging": 2}, {"grit": 6, "rum": 2})
    assert sails.sheet("Ana", "rolls.cutlass") == "2d6+@rigging"


def test_a_file_gives_decks_and_tables(sails):
    assert sails.when("draw Ana = calm", "cards") == ["calm"]
    assert [sails.when(f"roll on {line}", "result") for line in ("loot = 5", "wind = 2")] == ["a gem", "south"]


def test_the_title_is_shown(sails):
    for line in ("log", "state", "sessions"):
        assert "Sails {é}" in sails.text(line)
    for form in ("md", "html"):
        sails.export(f"night.{form}")
        assert "Sails {é}" in Path(f"night.{form}").read_text("utf-8")


def test_an_export_verifies_and_imports_with_no_file(sails):
    sails.given("check Ana rigging", "draw Ana", "end")
    sails.export("night.jsonl", gm=True)
    Path("game.toml").unlink()
    assert rollbook.verify("night.jsonl")["ok"]
    with rollbook.open_book("other.db") as other:
        other.run("import night.jsonl")
        other.run("new --after one")
        assert other.run("check Ana rigging = 1 1 1")["total"] == 5


@pytest.mark.parametrize(("old", "new"), [("3d6+", "3d6+1+"), ("3d6+", "3x+"), ("file.game.defined", "rule.set")])
def test_a_forged_game_fails_the_audit(sails, old, new):
    sails.given("check Ana rigging")
    lines = forging.parsed(sails.exported("--format jsonl").replace(old, new, 1))
    assert not forging.audit(forging.relink(lines))["ok"]


def test_the_next_evening_keeps_the_game_and_what_was_changed_at_the_table(sails):
    sails.given("draw Ana = calm", "table loot 1-6:dust", "rule health=off", "unset Ana rum", "end")
    write("nonsense")
    sails.given("new two --after one")
    assert sails.when("roll on loot", "result") == "dust"
    assert sails.sheet("Ana", "hand", "stats") == (["calm"], {"grit": 6, "rigging": 2})
    assert sails.when("verify --campaign", "ok")


def test_after_with_a_file_puts_its_changes_in_force(sails):
    sails.given("draw Ana = calm", "table wind 1-6:west", "end")
    write(SAILS.replace("vs = 11", "vs = 9").replace("a gem", "a pearl").replace("[rules]", '[rules]\nnatural="19/1"'))
    assert "natural=19/1" in sails.when("new two --after one --game game.toml", "text")
    assert sails.when("check Ana rigging", "target") == 9
    assert [sails.when(f"roll on {name} = 6", "result") for name in ("loot", "wind")] == ["a pearl", "west"]
    assert sails.sheet("Ana", "hand") == ["calm"]
    assert sails.when("verify --campaign", "ok")


def test_a_campaign_keeps_its_game(sails):
    write(TITLED, "other.toml")
    sails.given("end", "new plain --system dice", "end")
    sails.refuses("new --after one --game other.toml", "same title")
    sails.refuses("new --after one --system d20", "Leave out --system")
    sails.refuses("new --after plain --game game.toml", "Leave out --game")


def test_a_typed_rule_beats_the_files(table):
    write(SAILS)
    assert "health=hp" in table.when("new --game game.toml --rule health=hp", "text")


def test_a_game_with_no_check_points_to_roll(table):
    write(TITLED)
    table.given("new --game game.toml", "add Ana")
    table.refuses("check Ana", "roll WHO")


def test_decks_and_tables_are_found_beside_the_file(table):
    write(TITLED + '[decks]\nomens = "omens.csv"\n[tables]\nloot = "loot.csv"\n', "sub/game.toml")
    write("card,count\nsun,2\nmoon,1\n", "sub/omens.csv")
    write("d6,result\n1-3,coins\n4-6,gem\n", "sub/loot.csv")
    table.given("new --game sub/game.toml")
    assert (table.when("state", "decks.omens.left"), table.when("roll on loot = 4", "result")) == (3, "gem")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(table, encoding, newline):
    write(SAILS.replace("Sails {é}", "Marée salée").replace("\n", newline).encode(encoding))
    assert "Marée salée" in table.when("new --game game.toml", "text")


BAD_FILES = [
    ("", "title: It is missing"),
    ("title = 3", "title: It must be some text"),
    ('title = "a\\u001bb"', "title: That text holds a character"),
    (f'title = "{"a" * 81}"', "title: A name has from 1 to 80"),
    ('titel = "T"', "titel: There is no such key. Did you mean title?"),
    (TITLED + '"a\\nb" = 1', "a?b: There is no such key"),
    (TITLED + 'health = "hp"', "health: It belongs under [rules]"),
    (ROLLING + 'title = "T"', "check.title: It belongs at the top"),
    (TITLED + "rules = 3", "rules: It must be a section"),
    (TITLED + '[rules]\nhelth = "hp"', "rules.helth: There is no such key. Did you mean health?"),
    (TITLED + "[rules]\nhealth = true", "rules.health: It must be"),
    (TITLED + "[rules]\nnatural = 20", "rules.natural: natural is the lowest"),
    (TITLED + '[rules]\ninitiative = "d20+"', "rules.initiative: "),
    (TITLED + "[check]\nvs = 4", "check.roll: It is missing"),
    (TITLED + '[check]\nroll = "2d+"', "check.roll: "),
    (TITLED + '[check]\nroll = "@stat"', "check.roll: It has no dice"),
    (TITLED + '[check]\nroll = "d6+@mods"', "check.roll: @mods is written @mod"),
    (ROLLING + 'no_dice = "d4"', "Did you mean no-dice?"),
    (ROLLING + "no-dice = 2", "check.no-dice: It must be some text"),
    (ROLLING + "vs = 1.5", "check.vs: It must be a whole number"),
    (ROLLING + 'vs = "10/7"', "check.vs: Bands rise"),
    (ROLLING + 'vs = "d6+@stat"', "check.vs: A target has no dice"),
    (ROLLING + 'under = "7/10"', "check.under: Bands go with vs"),
    (ROLLING + "vs = 4\nunder = 5", "check.under: A check has one target"),
    (ROLLING + "vs = 0x" + "f" * 5000, "check.vs: A number must be"),
    (TITLED + "[stats]\ndex = 3", "stats.dex: It must be some text"),
    (TITLED + '[stats]\na = "x"\nb = "x"', "stats.b: x already stands for a"),
    (TITLED + '[sheet]\nrum = "3/2"', "sheet.rum: "),
    (TITLED + '[sheet]\nrum = "lots"', "sheet.rum: "),
    (TITLED + '[sheet]\na = "d6+@b"\nb = "d6+@a"', "sheet.b: b would stand for itself"),
    (TITLED + '[decks]\nx = "pokr"', "decks.x: pokr is not a deck"),
    (TITLED + "[decks]\nx = []", "decks.x: A deck holds from 1"),
    (TITLED + "[decks]\nx = [[1]]", "decks.x: It must be"),
    (TITLED + '[decks]\nx = "none.csv"', "cannot be read"),
    (TITLED + '[decks]\nx = "../cards.csv"', "decks.x: A game reads files only from its own folder"),
    (TITLED + "[tables.x]", "tables.x: A table here has from 1"),
    (TITLED + '[tables.x]\n1-3 = "a"\n3-6 = "b"', "overlap at 3"),
    (TITLED + '[tables.x]\n1 = "a"\ndie = "d6"', "tables.x.die: A table holds rows"),
    (TITLED + '[tables.x]\n1 = "a"\ndice = "six"', "tables.x.dice: "),
    (TITLED + "[check]\nroll = d20", "line 3: roll = d20 is not TOML"),
    (TITLED + '[check]\nroll = "d20', "line 3: "),
    ("title = “T”", "straight quotes"),
    (TITLED + TITLED, "line 2: "),
    ("a = " + "[" * 5000, "nests too deep"),
    ("a." * 100_000 + "a = 1", "nests too deep"),
    ("a = " + "9" * 5000, "number too long"),
    ("#" * 5_000_001, "over 5 MB"),
    ("#" * 1_000_001, "over 1 MB"),
    (b"\x00\x01\xff\xfe\x80" * 50, "not text"),
]


@pytest.mark.parametrize(("text", "saying"), BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_mistake_is_named_in_one_line_and_starts_nothing(table, text, saying):
    write(text)
    with pytest.raises(rollbook.Refusal) as refusal:
        table.run("new --game game.toml")
    assert saying in str(refusal.value)
    assert "game.toml" in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert table.app.listings() == []


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ("--game none.toml", "cannot be read"),
        ("--game d20", "new --system d20"),
        ("--system game.toml", "new --game game.toml"),
        ("--system d20 --game game.toml", "give one"),
    ],
)
def test_a_bad_new_says_what_to_type(sails, options, saying):
    sails.refuses(f"new {options}", saying)


def test_a_file_may_keep_the_fence_that_it_was_copied_with(table):
    write(f"```toml\n{SAILS}```\n")
    assert "Sails" in table.when("new --game game.toml", "text")


@pytest.mark.parametrize(
    "text",
    ["My omens\n\ncard,count\nsun,2\nmoon,1\n", "card,count\nsun,2\nmoon,1\nTotal,3\n", "Omens\ncard\na\nb\nc\n"],
)
def test_a_decks_file_may_have_a_title_or_a_total(table, text):
    write(text, "omens.csv")
    write(TITLED + '[decks]\nomens = "omens.csv"')
    table.given("new --game game.toml")
    assert table.when("state", "decks.omens.left") == 3

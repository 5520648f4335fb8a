"""What docs/format.md says of hidden sheets, decks and `amend --draw` is enough to check them."""

import json

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.event import OnSheet
from support import verifier
from support.forging import event, parsed, relink, saved


def checked(table, *options):
    return verifier.verify(saved(parsed(table.exported(*options))))


def expect_finding(lines, problem):
    with pytest.raises(SystemExit, match=problem):
        verifier.verify(saved(relink(lines)))


@pytest.fixture
def fight(table):
    table.given("new one --system dice --seed x --rule health=hp --rule initiative=d20+@dex", "add Ana hp=20 str=3")
    table.given("add Orc1-2 hp=30 ac=13 dex=1 axe=d20+4 --npc --secret", "initiative", "roll Ana d20 vs Orc1 ac")
    table.given("roll Orc1 axe vs Orc2 ac", "damage Orc1-2 d8+@str by Ana", "set Orc2 ac=15")
    table.given("amend 5 roll Ana d20 adv vs Orc1 ac --draw --rejudge", "damage Orc1 d4 --after 5", "end")
    return table


def test_the_dice_of_hidden_sheets_check_before_and_after_each_reveal(fight):
    assert checked(fight) == checked(fight, "--gm") == 8
    for name in ("Orc1", "Orc2"):
        fight.given(f"reveal {name}")
        assert checked(fight) == 8


def test_a_hidden_sheet_checks_across_evenings(fight):
    fight.given("new two --after one --seed y", "roll Orc1 axe", "end")
    assert checked(fight, "--campaign") == checked(fight, "--campaign", "--gm") == 9
    fight.given("reveal Orc1", "reveal Orc2")
    assert checked(fight, "--campaign") == 9


def test_a_false_die_is_found_while_the_sheet_is_hidden(fight):
    lines = parsed(fight.exported())
    event(lines, 6, "dice.rolled")["faces"][0] += 1
    expect_finding(lines, "entry 6: wrong faces")


def test_a_false_die_is_found_by_its_seal_once_that_is_open(fight):
    lines = parsed(fight.exported("--gm"))
    event(lines, 6, "dice.rolled")["faces"][0] += 1
    expect_finding(lines, "entry 6: other faces were shown")


@pytest.mark.parametrize(("change", "problem"), [({"value": 99}, "seals disagree"), ({"who": 1}, "something else")])
def test_a_sheets_seal_must_hold_what_the_entry_wrote_there(fight, change, problem):
    lines = parsed(fight.exported("--gm"))
    secret = lines[7]["secrets"][0]
    [(name, data)] = json.loads(secret["contents"])
    secret["contents"] = verifier.canonical([(name, data | change)])
    event(lines, 8, "part.sealed")["digest"] = verifier.digest(
        "rollbook seal", secret["salt"], secret["contents"]
    ).hex()
    expect_finding(lines, problem)


def test_the_verifier_knows_every_event_that_is_written_on_a_sheet():
    on_sheets = {kind.topic for kind in shipped_games().events() if issubclass(kind, OnSheet)}
    assert on_sheets - {"sheet.sealed/1"} == verifier.ON_A_SHEET


def test_jaun_zurias_hidden_sheets_check(table):
    table.given("new --system zuria --seed x", "add Ana", "add Wolf agility=2 traits=sly --npc --secret")
    table.given("equip Wolf weapon fang 2", "equip Wolf armour torso", "set Wolf track=4/3/1/1/1")
    table.given("attack Wolf vs Ana", "end")
    assert checked(table) == 8
    table.given("reveal all")
    assert checked(table) == 8


@pytest.fixture
def cards(table):
    table.given("new one --system dice --seed x", "add Ana Bo", "deck omens sun,moon,sun,star,tower", "draw 3")
    table.given("draw Ana 3", "deck omens poker54", "initiative with cards", "draw Bo --after 5", "end")
    return table


def test_cards_check_through_a_refill_a_new_deck_and_a_forgotten_draw(cards):
    assert checked(cards) == 9


def test_a_deck_checks_when_carried_over_undone_restored_or_amended(cards):
    cards.given(
        "new two --after one --seed y", "draw Ana 2", "deck omens tarot", "undo", "draw Bo", "deck omens spanish"
    )
    cards.given("undo", "redo", "draw Bo", "deck omens a,b", "amend 10 deck omens c,d,e", "draw Ana 2", "end")
    assert checked(cards) == 6


def test_a_false_card_is_found(cards):
    lines = parsed(cards.exported())
    event(lines, 4, "cards.picked")["cards"][0] = "wheel"
    expect_finding(lines, "entry 4: wrong faces")


@pytest.fixture
def amended(table):
    table.given("new --system athkri --seed x", "add Ana", "roll Ana d20", "amend 3 roll Ana d20+d4 adv --draw")
    table.given("amend 3 roll Ana d20+d4", "deck omens tarot", "draw Ana", "amend 7 draw Ana 3 --draw")
    table.given("roll d20 --secret", "amend 9 roll 2d20 --secret --draw", "roll d6 --secret", "reveal 11", "end")
    return table


def test_faces_added_by_an_amendment_check(amended):
    assert (checked(amended), checked(amended, "--gm")) == (6, 9)
    amended.given("reveal all")
    assert checked(amended) == 9


@pytest.mark.parametrize(
    ("entry", "name", "change", "problem"),
    [
        (4, "dice.rolled", {"faces": [21, 5]}, "wrong faces"),
        (4, "dice.rolled", {"address": {"seed": "table", "lane": 1, "counter": 0}}, "skipped or reused"),
        (5, "dice.rolled", {"faces": [21, 5]}, "never drawn"),
        (8, "card.picked", {"card": "Nothing"}, "wrong faces"),
    ],
)
def test_a_false_added_face_is_found(amended, entry, name, change, problem):
    lines = parsed(amended.exported())
    event(lines, entry, name).update(change)
    expect_finding(lines, f"entry {entry}: .*{problem}")


def test_the_deck_of_a_game_file_checks(table):
    table.given("new --system wild --seed x", "add Ana Bo", "initiative", "end")
    assert checked(table) == 2

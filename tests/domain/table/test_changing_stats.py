"""`+=`, `-=` and `unset`."""

import pytest

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Statement
from rollbook.domain.table.commands import Adjust, Adjustment, Erasure, Step, Unset
from rollbook.infrastructure.commands.completion import complete
from support.table import under_rules_version


@pytest.fixture
def party(table):
    table.given("new inn --system dice", 'add Ana hp=20 gold=3 "hit dice=4"', "add Bo hp=8 gold=0")
    return table


def test_one_line_sets_raises_and_lowers_for_each_character(party):
    party.given("set Ana Bo hp-=5 ac=12 gold+=2", 'set Ana "hit dice"−=1')
    assert party.sheet("Ana", "stats") == {"hp": 15, "gold": 5, "hit dice": 3, "ac": 12}
    assert party.sheet("Bo", "stats") == {"hp": 3, "gold": 2, "ac": 12}
    assert party.when("explain 4", "kind") == "set"
    assert "Ana: hp 20 -> 15" in party.text("explain 4")


def test_a_correction_before_a_change_gives_it_a_new_value(party):
    party.given("set Ana hp=30", "set Ana hp-=5", "amend 4 set Ana hp=40")
    assert party.sheet("Ana", "stats.hp") == 35
    party.given("amend 5 set Ana hp+=1")
    assert party.sheet("Ana", "stats.hp") == 41
    assert party.when("verify", "ok")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("set Ana mana-=1", "no mana"),
        ("set Ana go-=1", "no go"),
        ("set Ana hp-=", "whole number"),
        ("set Ana hp-=lots", "whole number"),
        ("set Ana hp=3 hp-=1", "twice"),
        ("set Ana hp+=1000000000", "1,000,000,000"),
        ("set Ana hp=+5", "hp+=5 raises it"),
        ("set Ana hp*=2", "STAT+=N"),
        ("set gm hp-=1", "no sheet"),
        ("add Cy hp-=5", "new character"),
        ("add Cy hp+=5", "new character"),
        ("add Cy hp*=5", "not a stat"),
        ("unset Ana", "needs a stat"),
        ("unset Ana mana", "no mana"),
        ("unset Ana hp hp", "twice"),
        ('unset Ana Bo "hit dice"', "Bo has no hit dice"),
        ("unset gm hp", "no sheet"),
    ],
)
def test_what_cannot_be_changed_is_refused(party, line, saying):
    party.refuses(line, saying)


def test_unset_shows_in_history_and_is_not_carried_over(party):
    assert "Ana no longer has hp" in party.when("unset Ana Bo hp gold", "text")
    assert party.when("history Bo gold", "changes.-1.before", "changes.-1.after") == (0, None)
    assert "Ana: hp 20 -> none" in party.text("explain 4")
    party.given("undo", "redo", 'set Ana "hit dice+=1"', "end", "new --after inn")
    assert party.sheet("Ana", "stats") == {"hit dice": 5}
    assert party.when("verify --campaign", "ok")


def test_the_last_word_of_unset_is_a_stat_even_if_someone_has_that_name(party):
    party.given("add Gold", "unset Ana gold")
    assert "gold" not in party.sheet("Ana", "stats")


def test_tab_offers_unset_and_the_stats_on_that_sheet(party):
    assert complete(party._workspace, "uns")[1] == ["unset", "unseat"]
    assert complete(party._workspace, "unset Bo h")[1] == ["hp"]


def test_chips_follow_luck(table):
    table.given("new --system athkri", "add Ana luck=3", "set Ana suerte-=1")
    assert table.sheet("Ana", "chips") == 2
    table.given("unset Ana luck", "set Ana luck+=1")
    assert table.sheet("Ana", "chips", "stats.luck") == (0, 1)


def test_simbran_keeps_its_tags_and_limits(table):
    table.given("new --system simbran", "add Ana climb=30:PO sing=talent opens=96")
    assert "climb=35:PO" in table.when("set Ana climb+=5", "text")
    table.refuses("set Ana opens+=5", "from 51 to 100")
    table.refuses("set Ana fumbles+=1", "no number")
    table.refuses("set Ana sing+=1", "no number")
    table.given("unset Ana opens sing")
    assert table.sheet("Ana", "stats") == {"climb": 35}


def test_an_attribute_counts_from_zero_but_a_track_is_no_number(table):
    table.given("new --system zuria", "add Malen", "set Malen indarra-=1")
    assert table.sheet("Malen", "stats.strength") == -1
    table.refuses("set Malen marks+=1", "no number")
    table.refuses("unset Malen track", "whole value")


def test_rules_version_1_takes_neither(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system dice", "add Ana hp=20")
        table.refuses("set Ana hp-=5", "type hp=15")
        table.refuses("set Ana hp-=5", "new --after")
        table.refuses("unset Ana hp", "new --after")
        for command in (Adjust((Adjustment(1, (Step("hp", -5),)),)), Unset((Erasure(1, ("hp",)),))):
            with pytest.raises(Refusal, match="newer rules"):
                table.app.submit(table._workspace.access(), Statement(command, "typed"))

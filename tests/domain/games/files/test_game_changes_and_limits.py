import pytest

from rollbook import Refusal
from rollbook.domain.games.files import changes
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application import room

SAILS = 'title = "Sails"\n[check]\nroll = "3d6+@stat"\nvs = 11\n[sheet]\ngrit = 6\n[tables]\nwind = ["north", "east"]\n'


@pytest.fixture
def game(tmp_path):
    def written(text):
        (tmp_path / "sails.toml").write_text(text)
        return f'--game "{(tmp_path / "sails.toml").as_posix()}"'

    return written


def test_entry_1_and_the_audit_say_what_changed(table, game):
    table.given(f"new s1 {game(SAILS)}", "end")
    edited = SAILS.replace("11", "9").replace("grit", "rum").replace("east", "west")
    said = "the game has changed: check.vs was 11 and is 9, sheet.grit is gone, sheet.rum=6 is new, "
    said += "tables.wind is different"
    assert said in table.when(f"new s2 --after s1 {game(edited)}", "text")
    assert table.when("verify --players", "game_changes") == [{"entry": 1, "text": said}]
    assert said in table.text("verify --campaign")
    table.given("end")
    assert "changed" not in table.when(f"new s3 --after s2 {game(edited)}", "text")


def test_a_change_that_entry_1_leaves_out_fails_the_audit(table, game, monkeypatch):
    table.given(f"new s1 {game(SAILS)}", "end")
    honest = changes.defined_after
    with monkeypatch.context() as forging:
        forging.setattr(changes, "defined_after", lambda *games: replace(honest(*games), changes=()))
        table.given(f"new s2 --after s1 {game(SAILS.replace('11', '9'))}")
    assert "does not say how the game changed since s1" in table.text("verify --campaign")


def test_a_game_loads_only_so_much_in_all(table, game, tmp_path):
    (tmp_path / "big.csv").write_text("roll,result\n" + "".join(f"{n},a\n" for n in range(1, 13_001)))
    table.given("new --system dice")
    tables = "".join(f't{n} = "big.csv"\n' for n in range(200))
    option = game(f'title = "Big"\n[tables]\n{tables}')
    table.refuses(f"new {option}", "tables.t1: A game's decks and tables hold at most 25,000 rows")


@pytest.mark.parametrize(
    ("rule", "offered"),
    [('health = "grti"', "rules.health: grti nearly spells grit"), ('initiative = "d6+@gritt"', "grit")],
)
def test_a_rule_that_nearly_names_a_stat_is_refused(table, game, rule, offered):
    table.given("new --system dice")
    table.refuses("new " + game(f"{SAILS}[rules]\n{rule}"), offered)
    assert "Sails" in table.when("new " + game(f"{SAILS}[rules]\n{rule}\n[stats]\ngrti = []\ngritt = []"), "text")


@pytest.mark.parametrize("monster", ["add Rat --npc --open", "add Rat hp=3 --npc --secret"])
def test_an_evening_cannot_grow_too_large_to_carry_over(table, monkeypatch, monster):
    monkeypatch.setattr(room, "LARGEST_CARRIED", 30_000)
    rows = " ".join(f'{n}:"it says {n}"' for n in range(1, 101))
    table.given("new one --system dice", monster)
    with pytest.raises(Refusal, match="too large to carry over"):
        table.given(*(f"table t{n} {rows}" for n in range(20)))
    table.given("table t0 1:small")
    freed = table.ledger.last
    table.given(f"table last {rows}")
    table.refuses(f"undo {freed}", "too large to carry over")
    table.given("end", "new two --after one")
    assert 20_000 < next(iter(table.app.sessions.stored(table._workspace.access("gm")).entries)).size < 33_000

"""A wrong action is refused as it is defined, with its step."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import Refusal
from rollbook.domain.features.actions.steps import VERBS, steps_in
from rollbook.domain.features.actions.validity import check_steps
from rollbook.domain.games.shipped import shipped_games


@pytest.fixture
def ana(table):
    table.given("new d20 --system d20", "add Ana hp=9 ac=9")
    return table


@pytest.mark.parametrize(
    ("steps", "saying"),
    [
        ("attack d20+5; dammage d8", "Step 2, dammage d8: "),
        ("attack 5; damage d8", "Step 1, attack 5: It has no dice"),
        ("attack d20; damage d8+", "Step 2, damage d8+: "),
        ("save dex; damage d8", "Step 1, save dex: Type it as in: save dex vs 15"),
        ("save dex vs d20; damage d8", "A target has no dice"),
        ("damage d8 half", "needs a save before it"),
        ("heal 1; tag slow 0", "Step 2, tag slow 0: A tag lasts at least 1 turn"),
        ("tag slow atack=dis", "Type it as in: attack+=d4"),
        ("tag slow ends='damage 2'", "ends begins with a save"),
        ("tag slow each-turn='attack d20'", "neither attack nor spend"),
        ("spend slots 0; heal 1", "Type it as in: spend slots 1"),
        ("; ".join(["heal 1"] * 13), "from 1 to 12 steps"),
        ("heal 1" + "+1" * 500, "at most 1,000 characters"),
    ],
)
def test_a_wrong_action_is_refused(ana, steps, saying):
    ana.refuses(f'set Ana it="{steps}"', saying)


def test_a_chain_of_triggers_is_one_deep(ana):
    ana.run('tag Ana cursed each-turn="tag slow 1"')
    ana.refuses("""tag Ana cursed each-turn="tag slow each-turn='damage 1'" """, "not one with steps of its own")


@pytest.mark.parametrize(
    ("system", "steps", "saying"),
    [
        ("dice", "attack d20", "no usual defence"),
        ("dice", "save dex vs 9", "no check to save with"),
        ("zuria", "attack d20 vs 9", "makes its own rolls"),
        ("simbran", "save d100 vs 9", "makes its own rolls"),
        ("athkri", "damage d6", "makes its own rolls"),
    ],
)
def test_a_game_takes_only_the_steps_that_fit(table, system, steps, saying):
    table.given(f"new --system {system}", "add Ana")
    table.refuses(f'set Ana it="{steps}"', saying)


@pytest.mark.parametrize("system", ["athkri", "zuria", "simbran"])
def test_a_game_with_its_own_rules_plays_the_rest(table, system):
    table.given(f"new --system {system}", 'add Ana Bo herbs=1/1 brew="spend herbs; damage 3; tag sick 2"')
    table.run("act Ana brew on Bo")
    assert (table.sheet("Ana", "stats.herbs"), table.sheet("Bo", "tags")) == (0, {"sick": 2})
    assert "Bo takes 3" in table.text("log --last 1")


def test_an_action_and_a_stat_take_each_others_place(ana):
    ana.given("set Ana bow=3", 'set Ana bow="attack d20; damage d6"')
    assert "bow" not in ana.sheet("Ana", "stats")
    ana.run("set Ana bow=d20+1")
    assert ana.sheet("Ana", "actions", "rolls") == ({}, {"bow": "d20+1"})
    ana.refuses('set Ana ac="heal 1; heal 1"', "The rules need a number for ac")


def test_actions_and_lists_come_from_a_sheet_and_carry_over(ana):
    Path("foes.csv").write_text('name,hp,resist,bite\nImp,9,"fire, cold",attack d20+4; damage d4[piercing]\n')
    ana.given("add --file foes.csv --npc", "tag Imp Ana warded held by Ana ac+=2", "end", "new two --after d20")
    assert ana.sheet("Imp", "lists", "actions") == (
        {"resist": ["fire", "cold"]},
        {"bite": "attack d20+4; damage d4[piercing]"},
    )
    assert ana.when("act Imp bite on Ana = 6", "target", "outcome") == (11, "failure")
    assert ana.when("release Ana", "text") == "Ana is no longer warded; Imp is no longer warded"


@pytest.mark.parametrize(
    ("section", "saying"),
    [
        ('[actions]\nnap = "rest hp; dammage 2"', "actions.nap"),
        ('[conditions]\nslow = "atack=dis"', "conditions.slow"),
        ('[fights]\nhold = "con"', "needs a [check]"),
        ('[fights]\ndeath-saves = "yes"', "true or false"),
    ],
)
def test_a_mistake_in_a_game_file_is_refused_with_its_key(ana, section, saying):
    Path("own.toml").write_text(f'title = "Own"\n{section}\n')
    ana.refuses("new two --game own.toml", saying)


WORDS = [*VERBS, ";", ";", "vs", "half", "held", "by", "until", "ranged", "d20", "+", "2", "0", "@str", "dex", "[fire]"]
WORDS += ["'", '"', "=", "ac+=2", "ends='save wis vs 9'", "temp=d4", "gear+=rope", "(", "ñ", "\0"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=8), st.sampled_from(VERBS), st.sampled_from([" ", ""]))
def test_any_text_is_refused_or_reads_the_same_from_its_steps(words, verb, between):
    text = f"{verb} {between.join(words)}"
    try:
        steps = steps_in(text)
    except Refusal:
        return
    assert [steps_in(step.text) for step in steps] == [(step,) for step in steps]
    with suppress(Refusal):
        check_steps(shipped_games()["d20"].rules, text)

"""Party sheets with more in them than names and numbers."""

from pathlib import Path

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.value import replace
from rollbook.domain.registry import Registry
from support.table import Table


def load(table, text, system="dice"):
    Path("party.csv").write_text(text, "utf-8")
    table.given(f"new --system {system}")
    return " ".join(table.when("add --file party.csv", "warnings"))


def test_what_is_clear_is_loaded_and_the_rest_is_named(table):
    warnings = load(table, "Party Member Name,Class,HP,Dodge,Speed\nAna,Bard,7 (2d6),45%,30\nIker,Monk,—,n/a,?\n")
    assert table.sheet("Ana", "stats") == {"hp": 7, "dodge": 45, "speed": 30}
    assert table.sheet("Iker", "stats") == {}
    assert all(words in warnings for words in ("column class", "7 (2d6) as 7"))


@pytest.mark.parametrize(
    "text",
    [
        "Player Name,Character Name,hp\nJo,Ana,3\n",
        "Character list\nCharacter class,Character name,hp\nbard,Ana,3\n",
        "PC name,type,hp\nAna,Character,3\n",
        ",name,hp\n0,Ana,3\n",
        "#,name,hp\n1,Ana,3\n",
        "#,PC name,type,hp\n1,Ana,Character,3\n",
        "Name,Character,hp\nAna,brave,3\n",
    ],
)
def test_the_column_of_names_is_found(table, text):
    load(table, text)
    assert table.sheet("Ana", "stats") == {"hp": 3}


def test_text_that_the_game_takes_is_not_passed_over(table):
    assert load(table, "name,swim,climb\nBruno,talent,35:DE\n", "simbran") == ""
    assert table.sheet("Bruno", "stats") == {"swim": "talent", "climb": 35}


def test_a_text_column_is_no_slip_for_a_stat(table):
    assert "column lucky" in load(table, "name,lucky\nAna,very\n", "athkri")


@pytest.mark.parametrize(
    ("cell", "value"), [("1.20E+01", 12), ("1\u202f200", 1200), ("１２", 12), ("'12", 12)], ids=ascii
)
def test_a_number_is_read_however_it_was_formatted(table, cell, value):
    assert load(table, f"name,hp\nAna,{cell}\n") == ""
    assert table.sheet("Ana", "stats.hp") == value


@pytest.mark.parametrize(
    ("heading", "first", "second", "is_npc"),
    [("PNJ", "no", "sí", True), ("png", "", "sì", True), ("png", "a.png", "b.png", False)],
)
def test_a_spanish_or_italian_column_says_who_is_an_npc(table, heading, first, second, is_npc):
    load(table, f"name,dex,{heading}\nAna,1,{first}\nOrco,2,{second}\n")
    assert [each["npc"] for each in table.state()["characters"].values()] == [False, is_npc]


def cast(table, field):
    return {name: each[field] for name, each in table.state()["characters"].items()}


def refused(table, text, saying):
    Path("party.csv").write_text(text.replace(" / ", "\n"), "utf-8")
    table.given("new --system dice")
    table.refuses("add --file party.csv", saying)


@pytest.mark.parametrize(
    "text",
    [
        "monster,dex,pc/npc / Wolf,1,npc / Ana,2,pc",
        "Name,Type / Wolf,NPC / Ana,PC",
        "Name,Side,hp / Wolf,Monster,1 / Ana,Player,2",
        "Name,NPC? / Wolf,x / Ana,",
        "Name,PC / Wolf,no / Ana,yes",
        "Name,Monster / Wolf,TRUE / Ana,FALSE",
        "Nombre;PJ/PNJ / Wolf;PNJ / Ana;PJ",
    ],
)
def test_a_column_says_whose_each_character_is(table, text):
    assert load(table, text.replace(" / ", "\n")) == ""
    assert cast(table, "npc") == {"Wolf": True, "Ana": False}


@pytest.mark.parametrize(
    ("heading", "is_npc"),
    [*((each, False) for each in ("Student", "Ikaslea", "Alumno/a", "Players")), ("Monster", True), ("NPC", True)],
)
@pytest.mark.parametrize("text", ["{}\nNerea\nUnai\n", "Term one\n\n{},wit\nNerea,1\nUnai,2\n"])
def test_other_words_head_the_names(table, text, heading, is_npc):
    load(table, text.format(heading))
    assert cast(table, "npc") == {"Nerea": is_npc, "Unai": is_npc}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Nerea / Unai", ["Nerea", "Unai"]),
        ("3B: / Nerea / Unai", ["Nerea", "Unai"]),
        ("3B / Ikasleak / Nerea", ["Nerea"]),
        ("Player 1 / Monster / Monster King", ["Player 1", "Monster", "Monster King"]),
        ("# Class / - Nerea / - **Unai**", ["Nerea", "Unai"]),
        ("1. Nerea / 2. Unai", ["Nerea", "Unai"]),
        ("Izena;Abizena / Jon;Arana / Jon;Goñi / Ane;Arana", ["Jon Arana", "Jon Goñi", "Ane"]),
        ("Last name,First name / Roe,Jo / Poe,Jo / Doe,Al", ["Jo Roe", "Jo Poe", "Al"]),
        (
            "Nombre,Apellido 1,Apellido 2 / Jon,Gil,Paz / Jon,Gil,Rey / Jon,Sanz,Paz",
            ["Jon Gil Paz", "Jon Gil Rey", "Jon Sanz"],
        ),
        ("Student,Hero / Nerea,Malen", ["Malen"]),
        ("Players, winter / name,hp / Ana,3", ["Ana"]),
    ],
    ids=ascii,
)
def test_a_list_of_people_gives_their_names(table, text, names):
    assert load(table, text.replace(" / ", "\n")) == ""
    assert list(cast(table, "npc")) == names


@pytest.mark.parametrize(
    ("text", "stats", "maxima"),
    [
        ("Name,Hit Points,Armor Class,CR / Ana,59,11,2", {"hp": 59, "ac": 11, "cr": 2}, {}),
        ("Name,Max HP,Armour class (AC):,CR / Ana,1,10 (hide),1/4 / Bo,,,1", {"hp": 1, "ac": 10}, {}),
        ("Name,HP (max),Speed (ft),Dodge % / Ana,9,30 ft.,45", {"hp": 9, "speed": 30, "dodge": 45}, {}),
        ("Name,Max HP,HP / Ana,12,7", {"hp": 7}, {"hp": 12}),
        ("Name,Ward (fire),Ward (ice) / Ana,1,2", {"ward fire": 1, "ward ice": 2}, {}),
        ("Name,aim,dodge / Ana,55.00000000000001,44.99999999999999", {"aim": 55, "dodge": 45}, {}),
    ],
)
def test_headings_as_books_word_them_reach_their_stats(table, text, stats, maxima):
    load(table, text.replace(" / ", "\n"))
    assert table.sheet("Ana", "stats", "maxima") == (stats, maxima)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("name,speed / Ana,30 / Bo,fast", "Row 3: speed must be a whole number"),
        ("name,speed / Ana,30 / Bo,2.5", "Row 3: speed must be a whole number"),
        ("name,hp / Ana,7.5", "Row 2: hp must be a whole number"),
        ("name,slots / Ana,1/4 / Bo,03-Apr", "Row 3: slots must be a whole number"),
        ("name,wit / Ana,#REF!", "Row 2: a formula has an error"),
        ("name,1st / Ana,2", "1st cannot be a stat's name"),
        ("name,type / Ana,pc / Wolf,boss", "Row 3: type must be pc or npc, not boss"),
        ("name,pc/npc / Ana,yes", "must be pc or npc"),
        ("name,Ana,Bo / HP,12,7 / wit,1,2", "on its side"),
        ("izena,abizena / Jon,Gil / Jon,Gil", "Row 3: Jon Gil is in the file twice"),
        ('[ / {"name": "Ana"} / ]', "JSON"),
        ("Our class /  / Ana / Bo", "Row 1: Our class may be a title"),
        ("", "header row"),
    ],
)
def test_a_value_is_refused_rather_than_dropped(table, text, saying):
    refused(table, text, saying)


@pytest.fixture
def scored(tmp_path):
    """A game whose `str` and `dex` are modifiers."""
    (plain,) = (game for game in shipped_games() if game.name == "dice")
    stats = {"str": "str", "strength": "str", "dex": "dex", "dexterity": "dex"}
    game = replace(plain, rules=replace(plain.rules, stats=stats, abilities=("str", "dex")))
    with Table(tmp_path / "scored.db", games=Registry([game])) as table:
        yield table


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("name,STR,DEX,wit / Ana,19,8,12", {"str": 4, "dex": -1, "wit": 12}),
        ("name,Strength,Dexterity / Ana,9,10 / Bo,11,3", {"str": -1, "dex": 0}),
        ("name,str,dex / Ana,8 (−1),10 (+0)", {"str": -1, "dex": 0}),
        ("name,str,dex / Ana,+4 (19),6", {"str": 4, "dex": -2}),
        ("name,str,dex,hp / Ana,3,-1,30", {"str": 3, "dex": -1, "hp": 30}),
        ("name,Str score / Ana,8", {"str": -1}),
        ("name,STR,STR mod,Dex (mod),Dex (save) / Ana,16,+3,2,5", {"str": 3, "str mod": 3, "dex": 2, "dex save": 5}),
    ],
    ids=ascii,
)
def test_ability_scores_become_modifiers(scored, text, stats):
    assert load(scored, text.replace(" / ", "\n")) == ""
    assert scored.sheet("Ana", "stats") == stats


def test_scores_among_modifiers_are_refused(scored):
    refused(scored, "name,str,dex / Ogre,19,8 / Ana,3,-1", "Row 3: -1 is a modifier, but other abilities are scores")


@pytest.mark.parametrize("heading", ["secret", "Hidden", "Oculto?", "ezkutuan", "Hidden from players"])
def test_a_column_of_secrets_keeps_names_and_numbers_from_the_players(table, heading):
    Path("cast.csv").write_text(f"name,hp,{heading}\nAna,11,\nMole,8264,x\nBo,12,no\n", "utf-8")
    table.given("new --system d20", "add --file cast.csv")
    assert table.sheet("Mole", "npc", "hidden", "unseen", "stats") == (True, True, True, {"hp": 8264})
    assert list(table.state(players=True)["characters"]) == ["Ana", "Bo"]
    assert "Mole" not in table.exported() and '"hp","value":8264' not in table.exported()


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        ("name,secret\nMole,15", "secret must be yes or no"),
        ("name,hp,secret\nMole,80,until dusk", "head its column notes"),
        ("name,secret\nMole,yes\nRat,later", "secret must be yes or no"),
        ("name,npc,secret\nAna,no,yes", "GM's"),
        ("hp,npc,secret\n7,no,\n9,yes,yes", "a column called name"),
    ],
)
def test_a_column_of_secrets_that_cannot_be_honoured_is_refused(table, rows, saying):
    Path("cast.csv").write_text(rows, "utf-8")
    table.given("new --system d20")
    table.refuses("add --file cast.csv", saying)


def test_a_column_of_secrets_may_say_hidden_and_shown(table):
    Path("cast.csv").write_text("name,npc,hidden\nMole,yes,hidden\nGhoul,yes,shown", "utf-8")
    table.given("new --system d20", "add --file cast.csv")
    assert list(table.state(players=True)["characters"]) == ["Ghoul"]


def test_scores_under_abbreviated_headings_become_modifiers(table):
    Path("cast.csv").write_text("Nombre,FUE,DES\nLobo,12,15", "utf-8")
    table.given("new --system d20", "add --file cast.csv")
    assert table.sheet("Lobo", "stats.str", "stats.dex") == (1, 2)

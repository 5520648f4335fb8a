"""A game's own words are stored as their English twins, or refused with what to type."""

from functools import partial
from pathlib import Path

import pytest

from rollbook.infrastructure.commands.completion import complete
from support.table import Table, under_rules_version

CASTS = {
    "zuria": ("add Malen traits=burugogorra", "add Otsoa --npc", "equip Malen armour partial"),
    "athkri": ("add Ana Bo luck=2", "check Bo = 4 joker 8", "check Ana vs 9 = 9 3 5"),
    "simbran": ("add Bruno climb=35",),
}
TWINS = {
    "zuria": [
        ("add Ane indar=1 Ezaugarriak=a,b urratuak=2 zauri-larriak=2", "add Ane strength=1 traits=a,b track=2/3/2/1/1"),
        ("set Malen zauri=4 ezindua=2 hilzorian=3", "set Malen track=3/4/1/2/3"),
        ("set Malen bizitza=1/1/1/1/1 markak=1/0/0/0/0", "set Malen track=1/1/1/1/1 marks=1/0/0/0/0"),
        ("check Malen laguntza=2:burugogorra versus altu", "check Malen help=2:burugogorra vs 3"),
        ("check Malen oztopo=1 hizkuntza=2/3 vs zuzendaria +1", "check Malen hinder=1 language=2/3 vs gm +1"),
        ("initiative Malen laguntza=3 Otsoa", "initiative Malen help=3 Otsoa"),
        ("attack Malen arma=adar vs Otsoa ustekabean=ona", "attack Malen weapon=branch vs Otsoa unaware=2"),
        ("attack Otsoa urrutitik kontra Malen babestu", "attack Otsoa ranged vs Malen guard"),
        ('attack Malen "arma=jaurtitzeko harria" vs Otsoa', "attack Malen weapon=thrown-stone vs Otsoa"),
        ("damage Malen 2 estalita", "damage Malen 2 covered"),
        ("damage Malen 2 zuzenean", "damage Malen 2 direct"),
        ("equip Malen arma aiztoa", "equip Malen weapon knife"),
        ("equip Malen arma zuhaitz baten adarra -1", "equip Malen weapon branch -1"),
        ("equip Malen arma makila ertaina gogorra kamutsa", "equip Malen weapon makila medium hard blunt"),
        ("equip Malen arma harri txiki, oso gogor eta zorrotz", "equip Malen weapon harri small very-hard sharp"),
        ("equip Otsoa arma pistola 4 su-arma", "equip Otsoa weapon pistola 4 firearm"),
        ("equip Malen Otsoa erabateko babesa 3", "equip Malen Otsoa armour full 3"),
        ("equip Malen babesa gorputz-enborra", "equip Malen armour torso"),
        ("equip Otsoa babesa kaskoa", "equip Otsoa armour partial"),
        ("rule laguntza=2 kalte-ordaina=batuketa counterblow=bai", "rule help=2 penalties=sum counterblow=on"),
    ],
    "athkri": [
        ("check Ana = As 7 de Picas el Jóker", "check Ana = a 7s jóker"),
        ("check Ana ventaja = as_de_tréboles 2 3", "check Ana keep=high = ac 2 3"),
        ("check Ana quedarse=baja", "check Ana keep=low"),
        ("damage Bo 2d6 = as 3 de corazones", "damage Bo 2d6 = a 3h"),
        ("chip Ana la más alta", "chip Ana high"),
        ("joker Bo fallo automático", "joker Bo fail"),
        ("joker Bo figura", "joker Bo face"),
        ("rule Fichas=no critico=diez-o-más", "rule chips=off critical=ten-or-more"),
    ],
    "simbran": [
        ("add Lia nuotare=Talento:fisica sapere=20:mentale", "add Lia nuotare=talent:physical sapere=20:mental"),
        ("set Bruno aperto=95:benedetto fallimento=3", "set Bruno opens=95:benedetto fumbles=3"),
        ("check Bruno rune:mentale non posseduta", "check Bruno rune:mental unowned"),
        ("table generale 1:niente:no 70:fatto:sì", "table general 1:niente:no 70:fatto:yes"),
        ("table fisica-non-posseduta 1:cade", "table physical-unowned 1:cade"),
        ("rule migliorarsi=100", "rule improve-at=100"),
    ],
}


def stored(table, line):
    said = table.ledger.said(table.run(line)["entry"])
    table.run("undo")
    return repr(said.command).replace(f"id={table.ledger.next_id - 1}", ""), said.faces


@pytest.mark.parametrize("start", [Table, partial(under_rules_version, 1)])
@pytest.mark.parametrize("system", TWINS)
def test_an_own_word_is_stored_as_its_english_twin(tmp_path, start, system):
    with start(tmp_path / "twins.db") as table:
        table.given(f"new --system {system}", *CASTS[system])
        for own, english in TWINS[system]:
            assert stored(table, own) == stored(table, english), own
        assert table.when("verify", "ok")


def test_face_cards_go_by_their_spanish_names(table):
    table.given("new --system athkri", "add Ana")
    for joker in ("comodín", "komodina", "Jolly"):
        table.given(f"check Ana = 2 {joker} 3", "joker Ana figura")
    assert table.when("check Ana = Jack la Reina de corazones Rey", "kept") == 12
    table.given("deck extra poker")
    assert table.when("draw Ana 2 = reina de picas as de tréboles", "cards") == ["Qs", "Ac"]


@pytest.mark.parametrize(
    ("system", "line", "advice"),
    [
        ("simbran", "set Bruno benedetto=1", "opens=95:benedetto"),
        ("simbran", "add Lia Fortunata=1", "fumbles=3:Fortunata"),
        ("athkri", "set Ana fichas=3", "grant WHO N"),
        ("zuria", "add Ane laguntza=2", "grant WHO N"),
        ("zuria", "add Ane arma=aiztoa", "equip WHO weapon"),
        ("zuria", "add Ane urratuak=asko", "urratuak=3"),
        ("zuria", "add Ane urratuak=1 urratu=2", "twice"),
        ("zuria", "add Ane urratuak=1 track=1/1/1/1/1", "twice"),
        ("zuria", "add Ane hilzorian=0", "dying box"),
        ("zuria", "set Malen urratuak+=1", "whole value"),
        ("zuria", "check Malen help=2 laguntza=2", "twice"),
        ("zuria", "equip Malen arma ezpata handia gogorra zorrotza", "needs a number"),
    ],
)
def test_an_own_word_that_would_do_nothing_is_refused(table, system, line, advice):
    table.given(f"new --system {system}", *CASTS[system])
    table.refuses(line, advice)


def test_a_stat_or_a_name_that_the_table_has_keeps_its_meaning(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as old:
        old.given("new --system zuria", "add Ane urratuak=3 urrutitik=1 --new", "add Onofre Kontrabandista --npc")
        assert "plain stat" in old.when("set Ane urratuak=4", "warnings")[0]
        assert old.when("check Ane urratuak urrutitik vs on = 0000 / +000", "total", "against.total") == (5, 1)
        assert old.when("check Ane vs kontra = 0000 / +000", "against.total") == 1
        assert old.when("history Ane urratuak", "changes.1.after") == 4
        old.given("equip Ane weapon aiztoa 5")
        assert old.when("attack Ane arma=aiztoa vs Onofre = 0000 / 0000", "damage") == 5


def test_a_sheet_file_takes_the_same_words(table):
    Path("taldea.csv").write_text(
        "Pertsonaia,Jokalaria,PEJ,Indarra,Ezaugarriak,Urratuak,Zauri larriak,Arma\n"
        "Malen,Nerea,ez,1,burugogorra;ederra,4,2.0,aiztoa\nOtsoa,,bai,2,,-,,\n",
        "utf-8",
    )
    table.given("new --system zuria")
    assert ["arma" in warning for warning in table.when("add --file taldea.csv", "warnings")] == [True]
    assert table.sheet("Malen", "track", "traits", "stats.strength") == ([4, 3, 2, 1, 1], ["burugogorra", "ederra"], 1)
    assert table.sheet("Otsoa", "track", "npc") == ([3, 3, 1, 1, 1], True)
    Path("gruppo.csv").write_text("Nome,Nuotare,Aperto\nBruno,talento,94\n", "utf-8")
    Path("altri.csv").write_text("Nome,Benedetto\nLia,1\n", "utf-8")
    table.given("new --system simbran", "add --file gruppo.csv")
    assert table.sheet("Bruno", "stats") == {"nuotare": "talent", "opens": 94}
    table.refuses("add --file altri.csv", "opens=95")


@pytest.mark.parametrize(
    ("system", "own", "english"),
    [
        ("zuria", "Malen laguntza", "Malen help"),
        ("athkri", "Bo comodín", "Bo joker"),
        ("athkri", "gm mazo", 'gm "deck size"'),
    ],
)
def test_history_takes_them(table, system, own, english):
    table.given(f"new --system {system}", *CASTS[system])
    assert table.when(f"history {own}", "changes") == table.when(f"history {english}", "changes") != []


def test_tab_offers_them(table):
    offers = {
        "zuria": {
            "add Ane urr": "urratuak=",
            "attack Malen arma=ai": "arma=aiztoa",
            "language Malen asm": "asmoa=bai",
            "equip Malen arma makila ert": "ertaina",
            "history Malen hiz": "hizkuntza",
        },
        "athkri": {"check Ana = re": "Reina", "joker Bo ex": "éxito", "rule fi": "fichas=sí"},
        "simbran": {"check Bruno rune non": "non-posseduta", "set Bruno ap": "aperto="},
    }
    for system, offered in offers.items():
        table.given(f"new --system {system}", *CASTS[system])
        for typed, word in offered.items():
            assert word in complete(table._workspace, typed)[1], typed

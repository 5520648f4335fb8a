from rollbook.domain.chance.tally import Term
from rollbook.domain.features.turns.wording import OrderFields
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.zuria import labels, lists, vocabulary
from rollbook.domain.games.zuria.commands import Attack, Check, Effort
from rollbook.domain.games.zuria.events import WeaponEquipped
from rollbook.domain.games.zuria.view import SheetFields
from rollbook.domain.kernel.messages import speaking
from rollbook.domain.protocol.wording import TermWords
from rollbook.domain.table.commands import Side
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.results import last_result
from support.rules import Given

GAME = shipped_games()["zuria"]

ATTACK = Attack(Effort(Side(1)), Effort(Side(2)), ranged=True)


class Bracketed:
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def given(*events):
    return Given(GAME, CharacterAdded(1, "Malen"), CharacterAdded(2, "Wolf", npc=True), *events)


def test_facts_and_fields_are_the_same_in_any_language():
    def played():
        table = given()
        events = table.when(ATTACK, "++++ / 0000")
        return events, GAME.wording.view(table.table, table.table.cast[2]).fields

    with speaking(Bracketed()):
        translated = played()
    assert translated == played()


def test_stored_labels_are_put_into_words_and_the_players_own_are_not():
    armed = given(WeaponEquipped(1, lists.Weapon("bow (old)", 1)))
    shot = last_result(armed.when(ATTACK, "0000 / 0000"))
    check = last_result(given().when(Check(Effort(Side(1, ("skill", "agility")))), "0000"))
    with speaking(Bracketed()):
        assert GAME.wording.label(shot) == "<ranged attack (bow (old))>"
        assert GAME.wording.label(check) == "<skill> <agility>"
        assert GAME.wording.term(Term("armour", -1, "torso")) == TermWords("<<armour>: <torso>>", "<armour>")
        assert GAME.wording.term(Term("help", 2, "torso")) == TermWords("<<help>: torso>", "<help>")


def test_every_field_and_code_has_a_word():
    fields = (*SheetFields.__struct_fields__, *OrderFields.__struct_fields__)
    rungs = map(lists.ladder, range(-3, 10))
    assert {*fields, *rungs, *lists.CONDITIONS, *lists.ATTRIBUTES} <= set(GAME.wording.things)
    assert set(vocabulary.LEVEL_NAMES) == set(labels.LEVELS)
    assert set(vocabulary.WEAPON_NAMES) == set(lists.KNOWN_WEAPONS)

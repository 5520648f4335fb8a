"""What a page offers for a Jaun Zuria character."""

from collections.abc import Iterator, Sequence

from rollbook.domain.features.turns.buttons import order_forms
from rollbook.domain.games.zuria.lists import ATTRIBUTES, DIFFICULTIES, KNOWN_WEAPONS, Weapon
from rollbook.domain.games.zuria.rules.help import HELP_SIZES, HINDRANCE_SIZES
from rollbook.domain.games.zuria.rules.wounds import can_roll
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.games.zuria.vocabulary import (
    ATTRIBUTE_NAMES,
    KIND_NAMES,
    PIECE_NAMES,
    RUNG_NAMES,
    WEAPON_NAMES,
    word_for,
)
from rollbook.domain.kernel.messages import meaning, tr
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.protocol.buttons import Blank, Choice, Form, Offer, line_form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.state import GM, Character


def offers(table: ZuriaTable, character: Character) -> Iterator[Offer]:
    name, sheet = quote(character.name), table.game.sheet(character.id)
    if sheet.fallen:
        yield Offer("gm", tr("Revive with the comb"), f"revive {name}")
    if sheet.resting:
        yield Offer("gm", tr("Wake"), f"wake {name}")
    if not can_roll(table, character.id):
        return
    if character.id != GM:
        attributes = [(tr(ATTRIBUTE_NAMES[key]), key, character.number(key)) for key in ATTRIBUTES]
        yield from checks_on(character, [*attributes, *own_stats(character, but=ATTRIBUTES)])
        yield from _attacks(name, sheet.weapons)
    yield Offer("check", tr("plain check"), f"check {name}")
    if character.is_player:
        yield from _points(table, character)
        yield Offer("gm", tr("Give a help point"), f"grant {name} 1")
    for rung, word in reversed(RUNG_NAMES.items()):
        yield Offer("target", tr(word), f"vs {DIFFICULTIES[rung]}", str(DIFFICULTIES[rung]))


def _attacks(name: str, held: Sequence[Weapon]) -> Iterator[Offer]:
    for weapon in dict.fromkeys([*(each.name for each in reversed(held)), "fist"]):
        label = tr("Attack: {weapon}", weapon=word_for(weapon, WEAPON_NAMES))
        yield Offer("versus", label, f"attack {name} {quote(f'weapon={weapon}')}", joiner="vs")


def _points(table: ZuriaTable, character: Character) -> Iterator[Offer]:
    order = table.game.order
    if table.game.sheet(character.id).help and not (order and character.id in order.helped):
        yield from (Offer("points", tr("help +{size}", size=size), f"help={size}") for size in HELP_SIZES)
    yield from (Offer("points", tr("hindrance −{size}", size=size), f"hinder={size}") for size in HINDRANCE_SIZES)


def forms(table: ZuriaTable, chosen: Sequence[Character]) -> Iterator[Form]:
    character, order = chosen[0], table.game.order
    yield from order_forms(chosen, is_running=order is not None and order.turn is not None, has_usual_roll=True)
    traits = ",".join(table.game.sheet(character.id).traits)
    attributes = (Blank("number", tr(ATTRIBUTE_NAMES[key]), f"{key}=") for key in ATTRIBUTES)
    yield Form("sheet", (*attributes, Blank("word", tr("traits"), "traits=", value=traits)))
    if character.id == GM:
        return
    defences = (Blank("tick", tr("On guard"), "guard"), Blank("tick", tr("Hit on the armour"), "covered"))
    yield Form("attack", (Blank("tick", tr("From a distance"), "ranged"),))
    helps = tuple(Choice(tr("help +{size}", size=size), f"help={size}") for size in HELP_SIZES)
    theirs = (Blank("choice", tr("Defender's help"), choices=helps), Blank("signed", tr("Defender's modifier")))
    yield Form("defence", (*defences, *theirs, Blank("number", tr("Unaware: difficulty"), "unaware=")))
    yield Form("damage", (Blank("tick", tr("Ignore resistance and armour"), "direct"), *defences))
    if len(chosen) == 1:
        yield from _opposed(table, character)
        yield from _equipment(quote(character.name))


def _opposed(table: ZuriaTable, character: Character) -> Iterator[Form]:
    others = [each for each in table.cast.values() if each.id != character.id and not each.removed]
    attributes = tuple(Choice(tr(ATTRIBUTE_NAMES[key]), key) for key in ATTRIBUTES)
    if others and can_roll(table, character.id):
        foes = tuple(Choice(each.name, f"vs {quote(each.name)}") for each in others)
        blanks = (
            Blank("choice", tr("Attribute"), choices=attributes, needed=True),
            Blank("choice", tr("Opponent"), choices=foes, needed=True, part="foe"),
            Blank("choice", tr("Opponent's attribute"), choices=attributes, needed=True, part="foe"),
        )
        takes = "own modifier points quiz foe why"
        yield line_form(tr("Opposed check"), f"check {quote(character.name)}", blanks, rolls=True, takes=takes)


def _equipment(name: str) -> Iterator[Form]:
    known = tuple(Choice(word_for(weapon, WEAPON_NAMES), weapon) for weapon in KNOWN_WEAPONS)
    kinds = tuple(Choice(tr(word), kind) for kind, word in KIND_NAMES.items())
    pieces = tuple(Choice(tr(word), piece) for piece, word in PIECE_NAMES.items())
    listed = (Blank("choice", tr("Weapon"), choices=known, needed=True),)
    own = (
        Blank("word", tr("Weapon's name"), needed=True),
        Blank("number", tr("Damage"), needed=True),
        Blank("choice", tr("Kind of weapon"), choices=kinds),
        Blank("signed", tr("Modifier")),
    )
    armour = (
        Blank("choice", tr("Armour"), choices=(*pieces, Choice(tr(meaning("no armour", "none")), "none")), needed=True),
        Blank("number", tr("Value of full armour")),
    )
    yield line_form(tr("Take up a weapon"), f"equip {name} weapon", listed)
    yield line_form(tr("Take up another weapon"), f"equip {name} weapon", own)
    yield line_form(tr("Put on armour"), f"equip {name} armour", armour)

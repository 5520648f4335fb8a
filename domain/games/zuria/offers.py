"""What a page offers for a Jaun Zuria character."""

from collections.abc import Iterator, Sequence

from rollbook.domain.games.protocol import Offer
from rollbook.domain.games.zuria.lists import ATTRIBUTES, DIFFICULTIES, Weapon
from rollbook.domain.games.zuria.rules.help import HELP_SIZES, HINDRANCE_SIZES
from rollbook.domain.games.zuria.rules.wounds import can_roll
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.games.zuria.vocabulary import ATTRIBUTE_NAMES, RUNG_NAMES, WEAPON_NAMES, word_for
from rollbook.domain.language.line import quote
from rollbook.domain.language.offers import checks_on, own_stats
from rollbook.domain.messages import tr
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
        yield Offer("versus", label, f"attack {name} {quote(f'weapon={weapon}')} vs")


def _points(table: ZuriaTable, character: Character) -> Iterator[Offer]:
    order = table.game.order
    if table.game.sheet(character.id).help and not (order and character.id in order.helped):
        yield from (Offer("points", tr("help +{size}", size=size), f"help={size}") for size in HELP_SIZES)
    yield from (Offer("points", tr("hindrance −{size}", size=size), f"hinder={size}") for size in HINDRANCE_SIZES)

"""The lines that a page offers for a character. The game and each feature give their own."""

from collections.abc import Collection, Iterable, Sequence

from rollbook.domain.kernel.value import replace
from rollbook.domain.protocol.buttons import Offer
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.line import quote
from rollbook.domain.syntax.reader import PARTY
from rollbook.domain.table.state import AnyTable, Character

COUNTED = ("gold", "gp", "sp", "cp", "xp")
_NOT_ROLLED = (*COUNTED, "ac", "temp", "level", "prof")


def offers(game: AnyGame, table: AnyTable, character: Character) -> list[Offer]:
    if character.removed or character.sealed or table.ended:
        return []
    return [offer for each in game.all_buttons for offer in each.offers(table, character)]


def offers_for_all(game: AnyGame, table: AnyTable, group: Sequence[Character]) -> list[Offer]:
    """The checks and actions that all of a group have, with what may be added. Those who have none are left out."""
    theirs = [(each, offers(game, table, each)) for each in group]
    able = [(each, found) for each, found in theirs if any(map(_takes_several, found))]
    if not able:
        return []
    names = naming(table, [each for each, _ in able])
    first, *others = ([_for_all(offer, each, names) for offer in found] for each, found in able)
    return [
        offer
        for offer in first
        if (_takes_several(offer) or offer.kind in ("edge", "target")) and all(offer in each for each in others)
    ]


def _takes_several(offer: Offer) -> bool:
    return offer.kind == "check" or offer.words.startswith("act ")


def _for_all(offer: Offer, character: Character, names: str) -> Offer:
    if not _takes_several(offer):
        return offer
    return replace(offer, words=offer.words.replace(f" {quote(character.name)}", f" {names}", 1), note="")


def naming(table: AnyTable, group: Sequence[Character]) -> str:
    """The words that name just these characters on a line."""
    party = {who for who, each in table.cast.items() if each.is_player and not each.removed}
    if len(group) > 1 and {each.id for each in group} == party:
        return PARTY
    return " ".join(quote(each.name) for each in group)


def checks_on(character: Character, stats: Iterable[tuple[str, str, int | str]]) -> list[Offer]:
    """A check for each stat, given as its label, its name and its value."""
    name = quote(character.name)
    return [Offer("check", label, f"check {name} {quote(stat)}", str(value)) for label, stat, value in stats]


def own_stats(character: Character, but: Collection[str] = ()) -> list[tuple[str, str, int | str]]:
    """Those on the sheet that could be rolled."""
    plain = [stat for key, stat in character.stats.items() if stat.maximum is None and key not in (*but, *_NOT_ROLLED)]
    return [(stat.name, stat.name, stat.value) for stat in plain]

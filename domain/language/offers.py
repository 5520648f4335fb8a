"""The lines that a page offers for a character. The game gives its own, so a game file gets buttons too."""

from collections.abc import Collection, Iterable, Sequence

from rollbook.domain.features.decks.piles import DECKS
from rollbook.domain.games.protocol import AnyGame, Offer
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.line import quote
from rollbook.domain.language.reader import PARTY
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM, AnyTable, Character


def offers(game: AnyGame, table: AnyTable, character: Character) -> list[Offer]:
    if character.removed or character.sealed or table.ended:
        return []
    name, found = quote(character.name), list(game.language.offers(table, character))
    found += [
        Offer("roll", each.name, f"roll {name} {quote(each.name)}", each.expression)
        for each in character.rolls.values()
    ]
    for key, stat in character.stats.items():
        if stat.maximum is not None and key != health_stat(table) and stat.value:
            found.append(Offer("play", tr("Spend {counter}", counter=stat.name), f"spend {name} {quote(stat.name)}"))
        if stat.maximum is not None and stat.value != stat.maximum:
            found.append(Offer("gm", tr("Fill {counter}", counter=stat.name), f"rest {name} {quote(stat.name)}"))
    for pile in DECKS.of(table).values():
        deck = f"from {quote(pile.name)}"
        found.append(
            Offer(
                "gm",
                tr("Draw from {deck}", deck=pile.name),
                f"draw {deck}" if character.id == GM else f"draw {name} {deck}",
            )
        )
        found += [
            Offer("play", tr("Discard {card}", card=card), f"discard {name} {quote(card)} {deck}")
            for card in dict.fromkeys(pile.hand(character.id))
        ]
    return found


def offers_for_all(game: AnyGame, table: AnyTable, group: Sequence[Character]) -> list[Offer]:
    """The checks that all of a group can make, with what may be added to them. Those who cannot roll are left out."""
    theirs = [(each, offers(game, table, each)) for each in group]
    able = [(each, found) for each, found in theirs if any(offer.kind == "check" for offer in found)]
    if not able:
        return []
    names = naming(table, [each for each, _ in able])
    first, *others = ([_for_all(offer, each, names) for offer in found] for each, found in able)
    return [
        offer for offer in first if offer.kind in ("check", "edge", "target") and all(offer in each for each in others)
    ]


def _for_all(offer: Offer, character: Character, names: str) -> Offer:
    if offer.kind != "check":
        return offer
    return Offer("check", offer.label, f"check {names}{offer.words.removeprefix(f'check {quote(character.name)}')}")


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
    """Those on the sheet that are not counters."""
    plain = [stat for key, stat in character.stats.items() if stat.maximum is None and key not in but]
    return [(stat.name, stat.name, stat.value) for stat in plain]

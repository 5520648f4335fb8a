"""What could come next on a line of play: names, stats and the words of the game."""

from collections.abc import Iterator, Sequence

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.usage import Usage
from rollbook.domain.language.mechanisms.every import GRAMMARS
from rollbook.domain.language.reader import PARTY
from rollbook.domain.spelling import fold
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.rolls import stat_choices
from rollbook.domain.table.state import THE_GM, AnyTable, Character


def completions(game: AnyGame, table: AnyTable, usage: Usage, before: str) -> Iterator[str]:
    """`before` is the folded line up to the word being typed."""
    words = before.split()
    if usage.takes == "rules" or words[-1] == "--rule":
        yield from (f"{name}={word}" for name, rule in house_rules(game.rules).items() for word in rule.words or [""])
        return
    if usage.takes == "text":
        return
    cast = [each for each in table.cast.values() if each.removed == (usage.takes == "removed")]
    names = [] if usage.takes in ("nothing", "newcomers") else [*(each.name for each in cast), THE_GM.name]
    if names and fits_several(usage) and any(each.is_player for each in cast):
        names.append(PARTY)
    if len(words) == 1 and names:
        yield from names
        return
    stats = [name for each in named_last(cast, before) for name in stat_choices(each, game.rules.stats)]
    if usage.takes in ("newcomers", "settings"):
        yield from (f"{name}=" for name in (*stats, *game.rules.stats, *game.rules.settings))
    elif usage.takes == "stats":
        yield from (stat.name for each in named_last(cast, before) for stat in each.stats.values())
    elif usage.takes == "dice":
        yield from (f"@{name}" for name in stats)
    elif usage.takes == "sides" and words[-1] != "vs":
        yield from stats
    yield from usage.words
    yield from (word for grammar in GRAMMARS for word in grammar.completions(table, usage.verb))
    yield from game.language.completions(table, usage.verb)
    yield from names


def fits_several(usage: Usage) -> bool:
    return usage.each or "WHO..." in usage.shape or "SIDE..." in usage.shape


def named_last(cast: Sequence[Character], before: str) -> list[Character]:
    """Whoever the line named last; everyone, if it has named nobody."""
    places = {each.id: before.rfind(fold(each.name)) for each in cast}
    return [each for each in cast if places[each.id] == max(places.values())]

"""What could come next on a line of play: names, stats and the words of the game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.targets import TARGET_WORDS
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.syntax.reader import PARTY, spread_range
from rollbook.domain.syntax.usage import Usage
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.state import THE_GM, AnyTable, Character

_BLOWS = ("damage", "heal")
"""Their dice come from the sheet of someone who is named after them."""
_FOR_ONE = ("spend", "discard", "give")
_NEED_NO_NAME = ("on", "with", "from")


def completions(game: AnyGame, table: AnyTable, usage: Usage, before: str) -> Iterator[str]:
    """`before` is the folded line up to the word being typed."""
    words = before.split()
    if usage.takes == "rules" or words[-1] == "--rule":
        yield from (f"{name}={word}" for name, rule in house_rules(game.rules).items() for word in rule.words or [""])
        yield from _own_rules(game)
        return
    if usage.takes == "text":
        return
    if "=" in words and usage.verb in game.language.verbs:
        yield from game.language.own_words.faces
    cast = [each for each in table.known if each.removed == (usage.takes == "removed")]
    if (only := _called_for(game, table, usage, cast, before)) is not None:
        yield from only
        return
    names = [] if usage.takes in ("nothing", "newcomers") else [*(each.name for each in cast), THE_GM.name]
    if names and fits_several(usage) and any(each.is_player for each in cast):
        names.append(PARTY)
    if len(words) == 1 and names:
        yield from names
        yield from (word for word in usage.words if word in _NEED_NO_NAME)
        return
    meant = _meant(usage, cast, before)
    stats = [name for each in meant for name in _stats(game, each)]
    if usage.takes in ("newcomers", "settings"):
        saved = [roll.name for each in meant for roll in each.rolls.values()]
        yield from (f"{name}=" for name in (*stats, *saved, *_stats(game, THE_GM), *game.rules.settings))
        own = game.language.own_words
        yield from (
            f"{word}=" for word in own.sheet.offered(each for each in own.sheet if each not in own.not_on_a_sheet)
        )
    elif usage.takes == "stats":
        yield from (stat.name for each in meant for stat in each.stats.values())
    elif usage.takes == "sides" and words[-1] != "vs":
        yield from stats
    theirs = replace(table, cast={each.id: each for each in meant})
    yield from (word for each in game.features for word in each.language.completions(theirs, usage.verb))
    yield from usage.words
    if usage.takes == "dice" or usage.verb in _BLOWS:
        yield from _in_expressions(game, meant)
    yield from game.language.completions(theirs, usage.verb)
    if usage.verb not in _FOR_ONE:
        yield from names


def _own_rules(game: AnyGame) -> Iterator[str]:
    own = game.language.own_words
    for name, rule in game.rules.house.items():
        for word in own.rules.offered([name]):
            yield from (f"{word}={value}" for value in own.rule_values.offered(rule.words) or [""])


def _called_for(
    game: AnyGame, table: AnyTable, usage: Usage, cast: Sequence[Character], before: str
) -> list[str] | None:
    """All that can follow, where the last word settles it."""
    verb, last, names = usage.verb, before.split()[-1], [each.name for each in cast]
    if verb == "reveal":
        return [*(each.name for each in table.known if each.hidden), *usage.words]
    for feature in game.features:
        if (found := feature.language.after_word(table, verb, last)) is not None:
            return list(found)
    if last == "with" and last in usage.words:
        return ["cards", *_in_expressions(game, _meant(usage, cast, before))]
    if "under" not in usage.words:
        return None
    if last == "on" and last in usage.words:
        return [each.name for each in game.rules.result_tables(table)]
    if last in TARGET_WORDS:
        return [*names, *_in_expressions(game, named(cast, before))]
    target = re.split(f" (?:{'|'.join(TARGET_WORDS)}) ", before)[1:]
    owners = [each for each in cast if target and target[-1].replace('"', "").strip() == fold(each.name)]
    return [name for each in owners for name in _stats(game, each)] if owners else None


def _meant(usage: Usage, cast: Sequence[Character], before: str) -> Sequence[Character]:
    """Whose stats, counters, tags and cards the line could use next. A hidden sheet waits to be named."""
    if usage.verb == "tag":
        return cast
    found = [] if usage.verb in _BLOWS else named(cast, before)
    return (found[-1:] if usage.takes == "sides" else found) or [each for each in cast if not each.hidden]


def _stats(game: AnyGame, character: Character) -> list[str]:
    """Abilities have several names, of which the sheet's is enough."""
    choices = stat_choices(character, game.rules.stats)
    names = [name for name, key in choices.items() if name == key or key not in game.rules.abilities]
    return sorted(names, key=lambda name: choices[name] not in character.stats)


def _in_expressions(game: AnyGame, cast: Sequence[Character]) -> list[str]:
    names = [name for each in cast for name in _stats(game, each)]
    names += [saved.name for each in cast for saved in each.rolls.values()]
    return [f"@{name.replace(' ', '_')}" for name in names]


def fits_several(usage: Usage) -> bool:
    return usage.each or "WHO..." in usage.shape or "SIDE..." in usage.shape


def named(cast: Sequence[Character], before: str) -> list[Character]:
    """Those whom the line names in full, in the order that it last does."""
    rest = f" {before.partition(' ')[2]} ".replace('"', " ")
    places = {each.id: rest.rfind(f" {fold(each.name)} ") for each in cast}
    for word in rest.split():
        with suppress(Refusal):
            spread = spread_range(word) or ()
            for each in cast:
                if fold(each.name) in spread or (word == PARTY and each.is_player):
                    places[each.id] = max(places[each.id], rest.rfind(f" {word} "))
    return sorted((each for each in cast if places[each.id] >= 0), key=lambda each: places[each.id])

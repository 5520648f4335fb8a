"""Stats and house rules, which are typed as `name=value`, and which a page gives in words."""

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.saved_rolls.rules import RollSaved
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import StatSet
from rollbook.domain.views.notation import dice_text
from rollbook.domain.views.references import spans, unlinked, wants_words, worded

_RULES = {
    "faces=either": translatable("real or generated dice"),
    "faces=entered": translatable("real dice only"),
    "health=off": translatable("damage is only added up"),
    "health=": translatable("damage comes off {value}"),
    "initiative=off": translatable("no usual roll for initiative"),
    "initiative=cards": translatable("initiative by cards"),
    "initiative=": translatable("initiative by {value}"),
    "phones=free": translatable("players may roll when they like"),
    "phones=calls": translatable("players roll only when the GM calls"),
    "seats=open": translatable("seats may be taken"),
    "seats=closed": translatable("no more seats may be taken"),
    "natural=off": translatable("no natural criticals"),
    "division=down": translatable("each division is rounded down"),
    "division=exact": translatable("only the total is rounded down"),
}
"""A game's `things` word its own rules under such keys. One that ends in `=` serves for any other value."""


def stat_words(game: AnyGame, fact: StatSet | RollSaved) -> str:
    if isinstance(fact, RollSaved):
        return f"{fact.name} {_dice(fact.expression)}"
    if isinstance(fact, CounterSet):
        return f"{game.stat_word(fact.name)} {fact.value}/{fact.maximum}"
    return stat_text(game, fact.name, fact.value, fact.tag and _tag_word(game, fact.tag))


def stat_text(game: AnyGame, name: str, value: int | str, note: str) -> str:
    return f"{game.stat_word(name)} {stat_value(game, value)}" + (f" ({note})" if note else "")


def stat_setting(game: AnyGame, fact: StatSet | RollSaved) -> str:
    """As it can be typed."""
    if isinstance(fact, StatSet) and game.wording.stats:
        fact = replace(fact, name=game.stat_word(fact.name), value=stat_value(game, fact.value))
    return fact.as_typed


def stat_value(game: AnyGame, value: int | str) -> int | str:
    """A number, or the game's word for what stands in for one."""
    return tr(game.wording.things[value]) if isinstance(value, str) and value in game.wording.things else value


def tag_text(game: AnyGame, tag: str) -> str:
    return worded(tag, _tag_word(game, tag))


def _tag_word(game: AnyGame, tag: str) -> str:
    word = game.wording.things.get(f":{tag}")
    return tr(word) if word else tag


def rule_setting(game: AnyGame, name: str, value: int | str) -> str:
    typed = f"{name}={value}"
    return worded(typed, rule_words(game, name, value)) if wants_words() else typed


def rule_words(game: AnyGame, name: str, value: int | str) -> str:
    known = {**_RULES, **game.wording.things}
    if words := known.get(f"{name}={value}") or known.get(f"{name}="):
        return tr(words, value=_dice(str(value)) if name == "initiative" else value)
    if name != "natural":
        return f"{name}: {value}"
    high, _, low = str(value).partition("/")
    if low in ("", "0"):
        return tr("a natural {high} is a critical", high=high)
    return tr("a natural {high} is a critical and a {low} is a fumble", high=high, low=low)


def _dice(expression: str) -> str:
    return unlinked(spans(dice_text(expression)))

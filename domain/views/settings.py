"""Stats and house rules, which are typed as `name=value`, and which a page gives in words."""

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.text import in_words, worded
from rollbook.domain.kernel.value import replace
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.events import StatSet
from rollbook.domain.table.state import Stat
from rollbook.domain.views.notation import dice_text

_RULES = {
    "faces=either": translatable("real or generated dice"),
    "faces=entered": translatable("real dice only"),
    "phones=free": translatable("players may roll when they like"),
    "phones=calls": translatable("players roll only when the GM calls"),
    "seats=open": translatable("seats may be taken"),
    "seats=closed": translatable("no more seats may be taken"),
    "natural=off": translatable("no natural criticals"),
    "division=down": translatable("each division is rounded down"),
    "division=exact": translatable("only the total is rounded down"),
}


def stat_text(game: AnyGame, stat: Stat | StatSet) -> str:
    text = f"{game.stat_word(stat.name)} {stat_value(game, stat.value)}"
    if not stat.tag:
        return text
    word = game.wording.things.get(f":{stat.tag}")
    return worded(f"{text} ({stat.tag})", f"{text} ({tr(word) if word else stat.tag})")


def stat_setting(game: AnyGame, fact: StatSet) -> str:
    spelt = replace(fact, name=game.stat_word(fact.name), value=stat_value(game, fact.value))
    return worded((spelt if game.wording.stats else fact).as_typed, stat_text(game, fact))


def stat_value(game: AnyGame, value: int | str) -> int | str:
    """A number, or the game's word for what stands in for one."""
    return tr(game.wording.things[value]) if isinstance(value, str) and value in game.wording.things else value


def rule_setting(game: AnyGame, name: str, value: int | str) -> str:
    return worded(f"{name}={value}", rule_words(game, name, value))


def rule_words(game: AnyGame, name: str, value: int | str) -> str:
    for key in (f"{name}={value}", f"{name}="):
        if words := _RULES.get(key) or game.thing(key):
            return tr(words, value=in_words(dice_text(str(value))))
    if name != "natural":
        return f"{name}: {value}"
    high, _, low = str(value).partition("/")
    if low in ("", "0"):
        return tr("a natural {high} is a critical", high=high)
    return tr("a natural {high} is a critical and a {low} is a fumble", high=high, low=low)
